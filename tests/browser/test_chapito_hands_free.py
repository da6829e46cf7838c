"""A game with the laptop on the sideboard: the players touch the blocks and their own buttons, and listen."""

import re

from playwright.sync_api import expect

from tests.browser.chapito import TWINS_AND_NO_READER, Laptop, hosting

ROOM = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [{ name: "Test", lang: "en-GB", localService: true }];
speechSynthesis.speak = (line) => {
    spoken.push({ text: line.text, atMs: Date.now() });
    setTimeout(line.onend);
};
window.buzzer = { index: 0, buttons: [{ pressed: false }, { pressed: false }] };
navigator.getGamepads = () => [buzzer, null];
window.touches = [];
for (const type of ["pointerdown", "keydown"]) addEventListener(type, ({ code }) => touches.push(code ?? type), true);
"""
# The page began to poll before its clock was stopped, so that timer is a real one.
PRESS_UNTIL_POLLED = """(down) => new Promise((polled) => {
    buzzer.buttons[1] = { get pressed() { polled(); return down; } };
})"""
KEYS = {"Zoé": "a", "Max": "l"}  # Ada has the buzzer


class Family:
    """The page's clock stands still too, so a press is as long as it is meant to be."""

    def __init__(self, laptop):
        self.app, self.page = laptop.app, laptop.page
        self.page.clock.install()
        self.page.clock.pause_at(self.page.evaluate("Date.now() / 1000 + 1"))
        self.heard = 0

    def press(self, name, held_ms=60):
        for down in (True, False):
            if name in KEYS:
                (self.page.keyboard.down if down else self.page.keyboard.up)(KEYS[name])
            else:
                self.page.evaluate(PRESS_UNTIL_POLLED, down)
            self.page.clock.run_for(held_ms if down else 60)

    def moves(self, gesture):
        self.app.call(lambda host: gesture(host.session.sensors.simulator.table))
        self.app.call(lambda _: self.app.beat())

    def hears(self, *patterns):
        """These are the next lines spoken, with nothing between them, and they are on the screen too."""
        while len(lines := self.page.evaluate("spoken")[self.heard :]) < len(patterns):
            self.page.clock.run_for(300)
            self.app.pass_time(200)
            assert self.page.evaluate("Date.now() - (spoken.at(-1)?.atMs ?? Date.now())") < 300_000, lines
        self.heard += len(lines)
        texts = [line["text"] for line in lines]
        assert len(texts) == len(patterns) and all(map(re.search, patterns, texts)), texts
        for text in texts:
            expect(self.page.get_by_role("log")).to_contain_text(text)
        return lines


def test_three_players_go_from_start_to_the_win_with_their_own_buttons_and_by_ear(browser, tmp_path):
    with hosting(tmp_path, conditions=TWINS_AND_NO_READER, cards=["pair,elephant,bear,,,"]) as app:
        laptop = Laptop(browser, app, script=ROOM)
        laptop.name_players(["Zoé", "Max", "Ada"])
        laptop.switch("start.open")
        laptop.page.locator(".start-first select").select_option("0")
        laptop.press("press.claim", name="Zoé")
        family = Family(laptop)
        for name in ("Zoé", "Zoé", "Max", "Ada"):
            family.press(name)
        expect(laptop.page.locator(".keycap")).to_have_text(["A", "L", "1·2"])
        laptop.press("start.done")
        laptop.screen.button("Start the show!").press("Enter")
        laptop.page.evaluate("touches.length = 0")
        family.hears("the show begins", "Zoé")
        expect(laptop.page.locator(".open-hands .card")).to_have_count(12)

        family.moves(lambda table: table.place("elephant", "red"))
        family.hears("Max")
        family.press("Max")
        family.hears("Max: no.* match", "rests for 2 moves")

        family.moves(lambda table: table.place("bear", "red"))
        family.hears("Ada")
        laptop.page.clock.run_for(500)  # or Max would still be mashing
        family.press("Max")
        family.hears("Max, your button rests for one more move")
        family.press("Ada")
        question = family.hears("Is that (Lion|Bear) on floor 2 of the red podium", "Hold your button for yes")
        if "Bear" in question[0]["text"]:
            family.press("Zoé", held_ms=900)
        else:
            family.press("Zoé")
            family.press("Zoé")
            laptop.page.clock.run_for(500)
        laptop.settled("red=elephant,bear")
        family.hears("Ada.* 4|4.* Ada", *["Bear right on top of Elephant"] * 4)

        app.pass_time(3000)
        family.moves(lambda table: table.place("seal", "blue"))
        family.hears("Zoé", "Max, your button is awake")
        family.moves(lambda table: table.topple("blue", 1))
        family.hears("Ada", "One card goes back. Your score is 3", "All in order", "Zoé")

        family.press("Ada")
        family.hears("Ada.* 7|7.* Ada", *["Bear right on top of Elephant"] * 4)
        app.pass_time(2000)  # for anybody else to finish too
        family.hears("Ada wins!", "applause")
        assert set(laptop.page.evaluate("touches")) <= {"KeyA", "KeyL"}


def test_with_no_voice_every_line_is_shown_and_a_name_keeps_its_level(browser, tmp_path):
    with hosting(tmp_path, deck=None) as app:
        laptop = Laptop(browser, app, script="speechSynthesis.getVoices = () => [];")
        laptop.page.locator(".start-players input").first.click()
        laptop.page.keyboard.type("Zoé\nMax\n")
        expect(laptop.screen.button("Start the show!")).to_be_focused()
        laptop.open_options()
        laptop.press("press.claim", name="Zoé")
        laptop.page.keyboard.press("a")
        laptop.page.locator(".terms-button").first.click()
        laptop.press("terms.little")
        laptop.screen.button("Crown").click()
        laptop.press("terms.done")
        laptop.start()
        expect(laptop.page.get_by_role("log")).to_contain_text("the show begins! Zoé, your turn.")
        little, grown = app.state()["game"]["view"]["players"]
        assert little["target"] < grown["target"] == 7
        assert laptop.page.locator(".ticket").first.locator(".stars > span").count() == little["target"]
        assert sum('"jingle-crown"' in message for message in laptop.screen.received) == 2  # picked, then her turn

        laptop.freeze()  # a finger that missed its key
        expect(laptop.page.get_by_role("log").last).to_contain_text("Photo! Who called?")
        app.pass_time(20_000)
        expect(laptop.page.locator("dialog")).to_have_count(0)

        laptop.press("settings.title")
        laptop.sees("voice.none")
        laptop.press("voice.off")
        laptop.press("bar.game")
        laptop.tap_onto("lion", "red")
        expect(laptop.page.get_by_role("log")).to_contain_text("Max")

        another = Laptop(browser, app)
        another.press("bar.home")
        another.name_players(["Ada", "ZOÉ"])
        another.open_options()
        expect(another.page.locator(".terms-button")).to_have_text(["Full rules", "Little one"])
        expect(another.page.locator(".terms-button").last.locator(".medal-crown")).to_be_visible()
