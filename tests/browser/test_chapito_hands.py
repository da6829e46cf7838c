"""No hidden card is drawn on the shared screen, unless its owner has just asked to see it."""

from random import Random

from playwright.sync_api import expect

from tests.browser.chapito import Laptop, hand_on, hosting, join_by_phone

# Notes every card that is ever in the page, however briefly, and whether or not a dialog covers it.
WATCH_CARDS = """
window.WebSocket = class extends WebSocket { constructor(url) { super(url); window.socket = this; } };
window.cardsDrawn = new Set();
const note = () => document.querySelectorAll("[data-card]").forEach((card) => cardsDrawn.add(card.dataset.card));
new MutationObserver(note).observe(document, { subtree: true, childList: true, attributes: true });
window.takeCardsDrawn = () => (note(), [...cardsDrawn].filter((card) => cardsDrawn.delete(card)));
"""
CARDS_NOW = "[...document.querySelectorAll('[data-card]')].map((card) => card.dataset.card)"
# The host answers in order, so by its second answer the page has drawn all that the press set off.
ROUND_TRIP = """async () => {
    for (const id of [-1, -2]) {
        await new Promise((resolve) => {
            socket.addEventListener("message", ({ data }) => JSON.parse(data).id === id && resolve());
            socket.send(JSON.stringify({ id, to: "host", do: "watch", panel: null }));
        });
    }
}"""
NAMES = ["Zoé", "Max", "Ada"]


class Onlooker:
    def __init__(self, laptop):
        self.laptop = laptop
        self.page = laptop.page

    def hand(self, seat):
        return list(self.laptop.app.call(lambda host: host.session.match.state.ledger.hands[seat]))

    def has_seen(self):
        """Since the last time."""
        return set(self.page.evaluate("takeCardsDrawn()"))

    def sees_no_card(self):
        expect(self.page.locator("[data-card]")).to_have_count(0)
        self.has_seen()


def test_a_call_turns_over_one_card_and_a_closed_hand_stays_closed(browser, tmp_path):
    with hosting(tmp_path) as app:
        laptop = Laptop(browser, app, script=WATCH_CARDS)
        onlooker = Onlooker(laptop)
        laptop.start(NAMES)
        laptop.freeze()
        laptop.screen.button("Max").click()
        laptop.press("hand.slot", number=3)
        laptop.sees("verdict.no")
        laptop.screen.button("Ada").click()
        laptop.sees("photo.turn_over")
        assert onlooker.has_seen() == {onlooker.hand(1)[2]}

        laptop.press("photo.look")
        assert hand_on(laptop.screen) == onlooker.hand(2)
        laptop.screen.button("Zoé").click()
        onlooker.sees_no_card()
        laptop.screen.button("Ada").click()
        laptop.sees("photo.turn_over")
        laptop.unfreeze()

        laptop.stack_up(["elephant"])
        assert onlooker.has_seen() == set()
        assert laptop.peek("Max") == onlooker.hand(1)
        laptop.page.keyboard.press("Enter")  # the focus has followed to Hide
        onlooker.sees_no_card()
        laptop.tap_onto("elephant", "blue")
        laptop.tap_onto("elephant", "red")
        laptop.sees("halt.undo")
        laptop.tap_onto("elephant", "blue")
        laptop.sees("hand.see")
        laptop.page.reload()
        laptop.sees("hand.see")
        assert onlooker.has_seen() == set()


def test_the_one_hand_without_a_phone_and_a_freed_one_stay_face_down(browser, tmp_path):
    with hosting(tmp_path, phones=True) as app:
        laptop = Laptop(browser, app, script=WATCH_CARDS)
        laptop.name_players(["Ben", "Max"])
        phone = join_by_phone(browser, app, "ben")
        laptop.press("admit.yes")
        laptop.start(holding="phones")
        hand_on(phone)
        expect(laptop.page.locator(".peeks button")).to_have_text(["Max"])
        app.act("host", "release", name="ben")
        expect(laptop.page.locator(".peeks button")).to_have_text(["Ben", "Max"])
        assert Onlooker(laptop).has_seen() == set()


def test_whatever_is_pressed_no_hand_shows_unasked_and_the_focus_is_never_lost(browser, tmp_path):
    """A seeded monkey at the keyboard. The cards that it turns over in a call are public from then on."""
    with hosting(tmp_path, deck=None) as app:
        laptop = Laptop(browser, app, script=WATCH_CARDS)
        onlooker, random = Onlooker(laptop), Random(3)
        laptop.switch("start.easy")
        laptop.start(NAMES)
        shown, peeked, peeks, calls = set(), set(), 0, 0
        for _ in range(70):
            area = random.choice([".stage", ".corner", ".corner", ".ring-controls"])
            in_dialog = laptop.page.locator("dialog[open]").count() > 0
            controls = laptop.page.locator(f"{'dialog[open]' if in_dialog else area} :is(button:enabled, summary)")
            controls = controls.filter(visible=True, has_not_text="Home")
            if controls.count() == 0:
                continue
            control = controls.nth(random.randrange(controls.count()))
            asks = control.evaluate("(button) => button.matches('.peeks *') || /Look at my/.test(button.textContent)")
            label = control.text_content()
            asked_for = set(onlooker.hand(NAMES.index(label))) if asks and label in NAMES else set()
            control.press("Enter")
            laptop.page.evaluate(ROUND_TRIP)
            view = app.state()["game"]["view"]
            shown |= {verdict["card"]["id"] for verdict in view["verdicts"] if verdict["card"]}
            still_open = set(onlooker.hand(view["peek"])) if view["peek"] is not None else set()
            assert asks or still_open <= peeked, label
            assert onlooker.has_seen() <= shown | peeked | still_open | asked_for, label
            assert set(laptop.page.evaluate(CARDS_NOW)) <= shown | still_open, label
            assert laptop.page.evaluate("document.activeElement !== document.body"), label
            peeked, peeks, calls = still_open, peeks + asks, len(shown)
        assert peeks >= 3 and calls >= 2
