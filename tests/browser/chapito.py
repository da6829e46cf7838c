"""A player at Chapito's screens. Every move goes through the page, the simulated sensors and the tracker."""

from contextlib import contextmanager
from itertools import cycle, islice

from playwright.sync_api import expect

from podium.sim.conditions import Build, Conditions
from podium.tabletop.table import Table
from tests.browser.stepped import stepped

# Every card of the test deck holds on this table and none on an empty one, so no test depends on the shuffle.
WINNING = ("elephant", "lion", "bear")
_CARDS = ("trio,elephant,lion,bear,red,", "order,elephant,lion,bear,,", "pair,lion,bear,,,", "floor,lion,,,,2")
FIRST_CARD = 701  # ids that are found in no other field of a message
TWINS_AND_NO_READER = Conditions(
    twins=True, builds=dict.fromkeys(("red", "yellow", "blue"), Build(fault="reader_dead"))
)


@contextmanager
def hosting(folder, cards=_CARDS, **options):
    deck = folder / "test-deck.csv"
    rows = [f"{FIRST_CARD + index},{card}" for index, card in enumerate(islice(cycle(cards), 40))]
    deck.write_text("\n".join(["id,kind,first,second,third,podium,floor", *rows]), encoding="utf-8")
    with stepped(folder / "data", **{"deck": deck} | options) as app:
        yield app


class Laptop:
    def __init__(self, browser, app, screen=None, **options):
        self.app = app
        self.screen = screen or browser.open(app.url, **options)
        self.page = self.screen.page

    def press(self, key, **params):
        """The button that this key of the dictionaries names."""
        self.screen.button(self.screen.words(key, **params)).first.click()

    def switch(self, key):
        if key.startswith("start."):
            self.open_options()
        self.page.get_by_role("switch", name=self.screen.words(key)).click()

    def oops(self, key=None):
        """Opens the corrections, with those that are folded away, and presses that one."""
        self.press("fix.open")
        self.page.locator("dialog summary").click()
        if key:
            self.press(key)

    def peek(self, name):
        self.page.locator(".peeks").get_by_role("button", name=name).click()
        return hand_on(self.screen)

    def sees(self, key, **params):
        self.screen.sees(self.screen.words(key, **params))

    def name_players(self, names):
        if names and self.page.locator("dialog.start-options").count():
            self.press("start.done")
        boxes = self.page.locator(".start-players input")
        for seat, name in enumerate(names):
            if seat >= max(2, boxes.count()):
                self.press("start.add_player")
            boxes.nth(seat).fill(name)

    def open_options(self):
        self.page.locator(".start-door").wait_for()
        if not self.page.locator("dialog.start-options").count():
            self.page.locator(".start-door").click()

    def hold(self, holding):
        """Opens the options, and picks how the cards are held. Real cards are "printed" or "trust"."""
        self.open_options()
        is_real = holding in ("printed", "trust")
        self.press("start.real" if is_real else f"start.{holding}")
        if is_real:
            self.page.get_by_role("switch", name=self.screen.words("start.check")).set_checked(holding == "printed")

    def start(self, names=(), holding="screen", target=7):
        """The first of the players begins."""
        self.name_players(names)
        self.hold(holding)
        if holding != "referee":
            self.page.locator(".start-first select").select_option("0")
        for _ in range(7 - target):
            self.press("fewer")
        self.press("start.done")
        self.go()
        self.page.locator(".stage").wait_for()
        self.settled("")

    def go(self):
        """Presses Start, and agrees to end the game under way."""
        game = self.app.state()["game"]
        self.press("start.go")
        if game and not game["over"]:
            self.press("start.ends_yes")

    def block(self, character):
        return self.page.locator(f"[data-block={character}]")

    def tap_onto(self, character, podium):
        self.block(character).click()
        self.sees("sim.hint_holding")
        self.page.locator(f"[data-podium={podium}] .landing").click()
        self.has_let_go()

    def drag_onto(self, character, podium):
        self.block(character).hover()
        self.page.mouse.down()
        box = self.page.locator(f"[data-podium={podium}]").bounding_box()
        self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 3, steps=3)
        expect(self.page.locator(".ghost img").first).to_be_visible()
        self.page.mouse.up()
        self.has_let_go()

    def has_let_go(self):
        expect(self.page.locator(".piece.held")).to_have_count(0)

    def stack_up(self, characters=WINNING, podium="red"):
        for character in characters:
            self.tap_onto(character, podium)
        self.settled()

    def settled(self, table=None):
        """Waits until the tracker is sure of this table, or else of the one that the simulator holds."""

        def agrees(state):
            wanted = state["sim"]["stacks"] if table is None else Table.parse(table).to_json()
            return not state["sim"]["busy"] and state["table"]["sure"] and state["table"]["stacks"] == wanted

        return self.app.wait(agrees)

    def freeze(self):
        self.page.keyboard.press("Space")
        self.page.locator("dialog.photo").wait_for()

    def unfreeze(self):
        self.press("photo.done")
        expect(self.page.locator("dialog.photo")).to_have_count(0)

    def call(self, name):
        """Shows this player's first card on the frozen table."""
        self.page.locator("dialog").get_by_role("button", name=name, exact=True).click()
        self.page.locator("dialog .hand button").first.click()

    def has_scores(self, *scores):
        expect(self.page.locator(".ticket-score")).to_have_text([str(score) for score in scores])

    def has_turn(self, name):
        expect(self.page.locator(".marquee")).to_have_text(self.screen.words("turn.of", name=name))


def join_by_phone(browser, app, name, **options):
    """As after scanning the QR code."""
    phone = browser.open(f"{app.phone_url}#{app.code}", size="phone", has_touch=True, **options)
    phone.page.get_by_label(phone.words("join.name")).fill(name)
    phone.button(phone.words("join.go")).tap()
    phone.sees(phone.words("phone.welcome", name=name))
    return phone


def hand_on(screen):
    cards = screen.page.locator(".hand .card")
    expect(cards).to_have_count(4)
    return cards.evaluate_all("(cards) => cards.map((card) => card.dataset.card)")
