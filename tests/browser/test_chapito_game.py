"""Whole games of Chapito on the shared screen."""

from playwright.sync_api import expect

from tests.browser.chapito import Laptop, hosting

# Lists what the page plays, which headless Chromium would not let us hear.
HEAR = """
window.heard = [];
const play = HTMLMediaElement.prototype.play;
HTMLMediaElement.prototype.play = function () {
    this.addEventListener("loadedmetadata", () => heard.push(this.src.split("/").pop()));
    return play.call(this);
};
"""
WATCH_WAKE_LOCK = """
window.awake = 0;
navigator.wakeLock.request = async () => (awake++, { release: () => awake-- });
"""


def hears(laptop, clip):
    laptop.page.wait_for_function("(clip) => heard.includes(clip)", arg=clip)


def test_a_game_with_a_wrong_call_an_illegal_move_a_right_call_and_a_fall(browser, tmp_path):
    with hosting(tmp_path) as app:
        laptop = Laptop(browser, app, script=HEAR + WATCH_WAKE_LOCK)
        laptop.start(["Zoé", "Max"], target=2)
        laptop.has_turn("Zoé")
        assert laptop.page.evaluate("awake") == 1

        laptop.drag_onto("elephant", "red")
        laptop.has_turn("Max")
        laptop.freeze()
        laptop.call("Zoé")
        laptop.screen.sees("Not yet!")
        laptop.screen.sees("Lion is not on a podium.")
        laptop.unfreeze()
        laptop.has_scores(0, 0)

        laptop.drag_onto("elephant", "blue")
        laptop.has_turn("Zoé")
        laptop.drag_onto("elephant", "red")
        laptop.sees("halt.undo")
        expect(
            laptop.page.locator(".prompt").get_by_label("On the blue podium, from the bottom: Elephant")
        ).to_be_visible()
        hears(laptop, "buzzer")
        laptop.drag_onto("elephant", "blue")
        expect(laptop.page.locator(".prompt")).to_have_count(0)
        laptop.has_turn("Zoé")

        laptop.stack_up(["lion", "bear"], "blue")
        laptop.drag_onto("elephant", "red")  # the whole stack comes along
        laptop.settled("red=elephant,lion,bear")
        laptop.press("photo.call")
        laptop.call("Max")
        laptop.screen.sees("Bravo, Max!")
        laptop.unfreeze()
        laptop.has_scores(0, 1)

        laptop.has_turn("Max")
        laptop.block("seal").click()
        laptop.sees("sim.hint_holding")
        laptop.page.keyboard.press("1")
        laptop.settled("red=elephant,lion,bear,seal")
        laptop.tap_onto("clown", "yellow")
        laptop.has_turn("Max")
        app.pass_time(2500)  # C15: sooner, it would be Zoé's
        laptop.press("sim.topple_podium", podium="red")
        laptop.screen.sees("Bad luck, Max!")
        hears(laptop, "trombone")
        laptop.screen.end_flashes()
        expect(laptop.page.locator(".moment")).to_have_count(0)
        laptop.has_scores(0, 0)
        laptop.has_turn("Zoé")

        standing = laptop.settled()["table"]["stacks"]["red"]
        laptop.stack_up([block for block in ("elephant", "lion", "bear") if block not in standing])
        laptop.freeze()
        laptop.call("Zoé")
        laptop.screen.sees("Bravo, Zoé!")
        laptop.call("Zoé")
        laptop.press("photo.finish")
        laptop.screen.sees("Zoé wins!")
        app.wait(lambda state: state["game"]["over"])
        expect(laptop.page.locator(".album .polaroid")).to_have_count(2)
        expect(laptop.page.locator(".ticket-falls")).to_have_text(["1 fall"])
        hears(laptop, "fanfare")
        assert laptop.page.evaluate("awake") == 0

        laptop.press("finale.again")
        laptop.settled("")
        laptop.has_scores(0, 0)
        expect(laptop.page.locator(".prompt")).to_have_count(0)


def test_a_real_card_goes_back_after_a_fall_and_is_won_again_by_its_tag(browser, tmp_path):
    deck = tmp_path / "tagged.csv"
    rows = ["id,kind,first,second,floor", "1,pair,lion,bear,", *(f"{n},floor,seal,,8" for n in range(2, 20))]
    deck.write_text("\n".join(rows), encoding="utf-8")
    with hosting(tmp_path, deck=deck) as app:
        laptop = Laptop(browser, app)
        laptop.start(["Zoé", "Max"], holding="printed")
        laptop.stack_up(["lion", "bear"])
        laptop.freeze()
        laptop.screen.button("Zoé").click()
        laptop.screen.sees("Bravo, Zoé!")
        laptop.unfreeze()
        laptop.tap_onto("seal", "blue")
        app.act("sim", "topple", podium="blue")
        expect(laptop.page.locator(".fall-news")).to_contain_text("back into the pile: Bear right on top of Lion.")
        laptop.has_scores(0, 0)
        app.wait(lambda state: state["game"]["view"]["phase"] == "playing")

        app.act("sim", "show_card", podium="blue", game="chapito", card="1")
        laptop.sees("photo.whose")
        laptop.screen.button("Max").click()
        laptop.has_scores(0, 1)
        expect(laptop.page.locator(".fall-news")).to_have_count(0)


def test_a_bump_costs_nothing_and_a_dropped_stack_is_a_fall(browser, tmp_path):
    with hosting(tmp_path) as app:
        laptop = Laptop(browser, app)
        laptop.start(["Zoé", "Max"])
        laptop.stack_up(["elephant", "lion"])
        laptop.press("sim.bump")
        laptop.block("elephant").click()
        app.wait(lambda state: state["table"]["in_hand"] == ["elephant", "lion"])
        assert app.state()["game"]["view"]["penalty"] is None

        laptop.press("sim.drop")
        app.wait(lambda state: state["table"]["question"])  # a ringing table alone costs nobody a card
        laptop.press("answer.fell")
        expect(laptop.page.locator(".fall-news")).to_contain_text("has no card to give back")
        expect(laptop.page.locator(".ticket-falls")).to_have_count(0)
        laptop.settled("")


def test_nine_blocks_are_stacked_by_keyboard_alone_and_a_referee_checks_a_card(browser, tmp_path):
    with hosting(tmp_path) as app:
        laptop = Laptop(browser, app)
        laptop.start(holding="referee")
        for _ in range(9):
            laptop.page.locator(".tray button").first.press("Enter")
            laptop.sees("sim.hint_holding")
            laptop.page.locator("[data-podium=yellow] .landing").press("Enter")
            laptop.has_let_go()
            assert laptop.page.evaluate("document.activeElement.matches('.landing')")
        top = laptop.settled()["table"]["stacks"]["yellow"][8]
        laptop.page.keyboard.press("2")
        expect(laptop.block(top)).to_have_attribute("aria-pressed", "true")
        assert laptop.block(top).bounding_box()["y"] >= laptop.page.locator(".stage").bounding_box()["y"]
        assert laptop.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
        laptop.page.keyboard.press("Escape")
        expect(laptop.block(top)).to_have_attribute("aria-pressed", "false")
        laptop.freeze()
        for name in ("Check this card", "Trio", "Elephant", "Lion", "Bear", "Red"):
            laptop.screen.button(name).press("Enter")
        laptop.screen.sees("must be on the red podium.")
        expect(laptop.page.locator(".ticket")).to_have_count(0)


def test_a_call_right_after_a_simulated_move_is_about_what_was_on_screen(browser, tmp_path):
    with hosting(tmp_path) as app:
        laptop = Laptop(browser, app)
        laptop.start(["Zoé", "Max"])
        laptop.stack_up(["elephant", "lion"])
        app.beats = False
        laptop.tap_onto("bear", "red")
        laptop.page.clock.install()  # the page, too, must not tire of waiting
        laptop.page.clock.pause_at(laptop.page.evaluate("Date.now() / 1000 + 60"))
        laptop.page.keyboard.press("Space")
        app.beats = True
        app.wait(lambda state: len(state["table"]["stacks"]["red"]) == 3)
        laptop.has_turn("Max")
        laptop.page.clock.resume()
        laptop.call("Zoé")
        laptop.screen.sees("Bravo, Zoé!")


def test_a_robot_takes_its_turn(browser, tmp_path):
    with hosting(tmp_path, deck=None) as app:
        laptop = Laptop(browser, app)
        laptop.press("start.remove", name="Player 2")
        laptop.press("start.add_bot")
        laptop.start(["Zoé"])
        laptop.tap_onto("lion", "red")
        app.wait(lambda state: state["game"]["view"]["moves"] == 2)
        laptop.has_turn("Zoé")
        expect(laptop.page.locator(".peeks button")).to_have_text(["Zoé"])
