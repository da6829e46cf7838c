"""From the home page to a solved puzzle and to the end of a co-operative game, with a phone looking on."""

from playwright.sync_api import expect

from podium.games.chapito.puzzles.book import read_book
from tests.app.bench import break_cell
from tests.browser.chapito import TWINS_AND_NO_READER, WINNING, Laptop, hosting, join_by_phone

CONTROLS = ".goals-controls button, .goals-cards .card"


def test_a_puzzle_with_a_hint_from_a_phone_and_then_a_co_operative_game(browser, tmp_path):
    with hosting(tmp_path) as app:
        laptop = Laptop(browser, app, language="fr")
        app.act("host", "phones", open=True)
        app.wait(lambda state: state["phones"]["open"])
        phone = join_by_phone(browser, app, "Zoé")
        laptop.press("game.puzzles")
        expect(laptop.page.get_by_role("textbox")).to_have_value("Zoé")
        laptop.press("start.go")
        laptop.press("halt.build_it")
        laptop.sees("puzzle.go", count=1)
        phone.button("Hint").tap()
        phone.sees("Carry Lion, with everyone above, to the red podium.")
        laptop.screen.fits("puzzle", CONTROLS, ("laptop", "tablet", "sideways"))
        phone.fits("puzzle-phone", CONTROLS, ("phone", "sideways"))
        laptop.screen.audit("puzzle", ("phone",))
        puzzle = read_book()["1.1"]
        (move,) = puzzle.way
        laptop.tap_onto(puzzle.start[move.source][-move.count], move.target)
        laptop.sees("puzzle.solved_in", count=1)
        laptop.press("puzzle.choose")
        laptop.sees("puzzle.stars", count=2, most=180)
        laptop.press("close")

        laptop.press("bar.home")
        laptop.press("records.title")
        expect(laptop.page.locator(".totals tbody tr")).to_have_text(["Zoé12"])
        laptop.press("bar.home")
        laptop.press("game.together")
        laptop.go()
        phone.sees("27")
        app.wait(lambda state: state["game"]["view"]["halt"] is None)
        laptop.screen.fits("together", CONTROLS, ("laptop", "tablet", "sideways"))
        phone.fits("together-phone", CONTROLS, ("phone", "sideways"))
        laptop.screen.audit("together", ("phone",))
        laptop.stack_up(WINNING)
        laptop.sees("together.won")
        phone.sees("With 24 moves to spare.")


def test_questions_unheard_drops_and_faults_are_told_as_in_chapito(browser, tmp_path):
    with hosting(tmp_path, conditions=TWINS_AND_NO_READER) as app:
        laptop = Laptop(browser, app, language="fr")
        table = app.host.session.sensors.simulator.table
        laptop.name_players(["Zoé", "Max"])
        laptop.open_options()
        laptop.press("press.claim", name="Zoé")
        laptop.page.keyboard.type("al")
        laptop.start()
        app.act("host", "start", game="puzzles", setup={"player": "Zoé"})
        laptop.sees("halt.build_hint")
        laptop.page.keyboard.press("a")  # her key in Chapito, and nothing here

        app.act("host", "start", game="together", setup={"players": ["Zoé", "Max"]})
        laptop.sees("together.cards")
        for block in ("seal", "bear", "clown"):  # only now does a card depend on who is on floor 2
            assert app.state()["table"]["question"] is None
            laptop.tap_onto(block, "red")
        laptop.sees("ringmaster.answer_on_screen")
        laptop.screen.fits("together-question", ".corner button", ("laptop", "tablet", "sideways"))
        laptop.screen.button("Ours", exact=True).click()

        app.call(lambda _: setattr(table, "drop", table.put_aside))  # without a sound
        laptop.block("acrobat").click()
        laptop.press("sim.drop")
        laptop.press("sim.count_fall")
        laptop.sees("together.fall", count=2)

        app.call(lambda _: break_cell(table, "yellow", "cell_unplugged"))
        app.wait(lambda state: state["table"]["faults"])
        app.pass_time(3000)  # a fault that passes at once is no news
        laptop.screen.sees("Le podium jaune ne peut plus peser. Regardez")
