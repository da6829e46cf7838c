"""A family with the boxed game: real cards, checked or taken on trust."""

from itertools import cycle
from random import Random

from playwright.sync_api import expect

from podium.games.chapito.cards import holds
from podium.games.chapito.entry import DECK
from podium.games.chapito.moves import legal_moves
from podium.sim.conditions import Conditions
from podium.tabletop.table import CHARACTERS, Table
from tests.browser.chapito import Laptop, hosting, join_by_phone

NAMES = ["Ann", "Ben", "Cléo"]
UNDRILLED = Conditions(
    grams=dict(zip(CHARACTERS, (41.2, 41.6, 52.3, 36.0, 47.9, 48.1, 44.0, 36.4, 52.9), strict=True)), weight_only=True
)
COUNT_PRESSES = "window.presses = 0; addEventListener('pointerdown', () => presses++, true);"


def calls_of_a_game(app, seed):
    """Plays legal moves until somebody has won. Yields each card that comes to hold, with all that hold unwon."""
    random, table, previous, won = Random(seed), Table(), None, set()
    while True:
        previous = move = random.choice(list(legal_moves(table, previous)))
        table = move.played_on(table)
        if move.source:
            app.act("sim", "lift", podium=move.source, count=move.count)
        else:
            app.act("sim", "take", block=move.block)
        app.act("sim", "set_down", podium=move.target)
        app.pass_time(1000)
        if matches := [card.id for card in DECK.read() if card.id not in won and holds(card, table)]:
            won.add(card := random.choice(matches))
            yield card, matches, table
            if app.state()["game"]["view"]["winners"]:
                return


def tap_name(laptop, name):
    laptop.page.evaluate("presses = 0")
    laptop.page.locator(".names").get_by_role("button", name=name).click()


def test_three_players_with_checked_cards_win_with_one_press_a_call_unless_several_match(browser, tmp_path):
    with hosting(tmp_path, deck=None) as app:
        laptop = Laptop(browser, app, script=COUNT_PRESSES)
        laptop.start(NAMES, holding="printed", target=3)
        tap_name(laptop, "Ben")
        laptop.sees("verdict.no_match")
        scores, presses = [0, 0, 0], set()
        for (card, matches, _), seat in zip(calls_of_a_game(app, seed=1), cycle(range(3))):
            tap_name(laptop, NAMES[seat])
            if len(matches) > 1:
                offered = laptop.page.get_by_role("region", name=NAMES[seat]).locator(".card")
                expect(offered).to_have_count(len(matches))
                offered.nth(matches.index(card)).click()
            scores[seat] += 1
            laptop.has_scores(*scores)
            assert app.state()["game"]["view"]["album"][-1]["card"]["id"] == card
            presses.add((len(matches) > 1, laptop.page.evaluate("presses")))
        app.pass_time(3000)
        laptop.screen.sees("Ann wins!")
        assert presses == {(False, 1), (True, 2)}


def test_three_players_on_trust_win_with_undrilled_blocks_and_are_never_asked_which_is_which(browser, tmp_path):
    with hosting(tmp_path, deck=None, conditions=UNDRILLED) as app:
        laptop = Laptop(browser, app, script=COUNT_PRESSES)
        laptop.start(NAMES, holding="trust", target=3)
        scores = [0, 0, 0]
        for (_, _, table), seat in zip(calls_of_a_game(app, seed=2), cycle(range(3))):
            tap_name(laptop, NAMES[seat])
            scores[seat] += 1
            laptop.has_scores(*scores)
            photo = app.state()["game"]["view"]["album"][-1]
            assert [len(stack) for stack in photo["table"].values()] == [len(stack) for _, stack in table.items()]
            assert laptop.page.evaluate("presses") == 1
        app.pass_time(3000)
        laptop.screen.sees("Ann wins!")
        expect(laptop.page.locator(".album .polaroid")).to_have_count(7)
        expect(laptop.page.locator(".album .unsure").first).to_be_visible()
        heard = "".join(laptop.screen.received)
        assert [word for word in ('"which"', '"doubt":{', "ringmaster.is_it") if word in heard] == []
        laptop.screen.audit("finale-trust", ("phone",))


def test_a_disputed_point_is_checked_in_a_few_taps_and_a_mistake_is_undone_in_one(browser, tmp_path):
    with hosting(tmp_path, deck=None) as app:
        laptop = Laptop(browser, app, script=COUNT_PRESSES)
        laptop.screen.also_in = ("fr",)
        laptop.start(NAMES, holding="trust")
        laptop.stack_up(["lion", "bear"])
        tap_name(laptop, "Ann")
        laptop.has_scores(1, 0, 0)
        laptop.screen.end_flashes()
        laptop.screen.fits("real-cards", ".corner button", ("laptop", "tablet", "low"))
        laptop.press("call.undo")
        laptop.has_scores(0, 0, 0)

        tap_name(laptop, "Ben")
        laptop.has_scores(0, 1, 0)
        laptop.press("check.open")
        for tap in ("Pair", "Bear", "Lion"):
            laptop.page.locator("dialog.check").get_by_role("button", name=tap).click()
        laptop.screen.sees("Lion must stand right on top of Bear.")
        laptop.screen.audit("check-verdict", ("phone",))
        laptop.press("check.take_back")
        laptop.has_scores(0, 0, 0)


def test_two_callers_each_pick_under_their_own_name_on_the_laptop_or_a_phone(browser, tmp_path):
    with hosting(tmp_path, phones=True, cards=["pair,lion,bear,,,"] * 2 + ["floor,seal,,,,8"] * 38) as app:
        laptop = Laptop(browser, app)
        phone = join_by_phone(browser, app, "Ann")
        laptop.start(NAMES, holding="printed")
        laptop.stack_up(["lion", "bear"])
        phone.button("Photo!").tap()
        laptop.sees("call.which", name="Ann")
        laptop.screen.button("Ben").click()
        laptop.sees("call.which", name="Ben")
        laptop.screen.audit("picks", ("phone",))
        laptop.screen.fits("picks", ".pick-row h3")
        laptop.page.get_by_role("region", name="Ben").locator(".card").first.click()
        laptop.has_scores(0, 1, 0)
        expect(phone.page.locator(".card")).to_have_count(1)
        phone.page.locator(".card").tap()
        laptop.has_scores(1, 1, 0)
        expect(laptop.page.locator("dialog")).to_have_count(0)
