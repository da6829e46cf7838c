"""Every screen, in both languages and at both sizes: axe finds nothing serious, and no text is untranslated.

Set PODIUM_SCREENSHOTS to a folder to look at them.
"""

from podium.tabletop.table import CHARACTERS, PODIUMS, Table
from tests.browser.chapito import Laptop, hosting, join_by_phone
from tests.browser.harness import SIZES

FRENCH = ("fr",)
NARROWEST = ("phone",)  # enough for what has one layout at every size
NAMES = ["Zoé", "Max", "Grand-père Barthélemy", "Ada", "Noor", "Léon"]
CONTROLS = ".ring-controls button, .bar button"
LARGER = ("laptop", "tablet", "sideways")  # an upright phone scrolls, under CONTROLS
CUT_SHORT = "(all) => all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.textContent)"
FONT_SIZES_PX = "(all) => all.map((each) => parseFloat(getComputedStyle(each).fontSize))"

# Lets a test hand the page a state that the simulator seldom reaches. The host's own messages stop meanwhile.
STAGE_HAND = """
const Real = WebSocket;
window.WebSocket = class extends Real { constructor(url) { super(url); window.socket = this; } };
window.stage = (parts) => {
    window.receive ??= socket.onmessage;
    socket.onmessage = null;
    receive({ data: JSON.stringify({ type: "state", ...parts }) });
};
"""


def test_the_pages_around_a_game(browser, tmp_path):
    with hosting(tmp_path, deck=None) as app:
        laptop = Laptop(browser, app)
        audit, laptop.screen.also_in = laptop.screen.audit, FRENCH
        assert laptop.page.locator("html").get_attribute("lang") == "en"
        audit("home")
        laptop.open_options()
        audit("options", NARROWEST)
        laptop.page.locator(".terms-button").first.click()
        laptop.page.locator("dialog summary").click()
        audit("terms", NARROWEST)
        laptop.press("terms.done")
        laptop.press("start.done")
        laptop.press("how_to")
        audit("how-to", NARROWEST)
        laptop.press("close")
        laptop.hold("phones")
        laptop.press("start.done")
        laptop.sees("phones.scan")
        audit("home-phones")
        laptop.press("settings.title")
        audit("settings")
        laptop.press("bar.home")
        laptop.switch("start.easy")
        laptop.start(NAMES[:2], holding="printed")
        laptop.freeze()
        audit("photo-printed")
        laptop.unfreeze()
        pair = next(card for card in app.state()["decks"]["chapito"] if card["kind"] == "pair")
        laptop.stack_up(pair["characters"])
        laptop.freeze()
        laptop.page.get_by_label(laptop.screen.words("sim.tagged_card")).select_option(pair["id"])
        laptop.page.locator(".tag-waver button").last.click()
        laptop.sees("photo.whose")
        audit("photo-tagged", NARROWEST)
        laptop.unfreeze()
        laptop.press("fix.pause")
        laptop.sees("pause.hint")
        audit("pause", NARROWEST)
        laptop.press("bar.home")
        laptop.press("source.real")
        laptop.sees("home.not_ready")
        audit("home-real", NARROWEST)
        app.stop()
        laptop.sees("offline.title")
        audit("offline", NARROWEST)


def test_the_screens_of_a_game(browser, tmp_path):
    with hosting(tmp_path, phones=True) as app:
        laptop = Laptop(browser, app)
        audit, laptop.screen.also_in = laptop.screen.audit, FRENCH
        stranger = browser.open(app.phone_url, size="phone")
        stranger.also_in = FRENCH
        stranger.audit("phone-code", NARROWEST)
        stranger.page.get_by_role("textbox").fill(app.code)
        stranger.page.keyboard.press("Enter")
        stranger.sees(stranger.words("join.who"))
        stranger.audit("phone-name", NARROWEST)
        stranger.button(stranger.words("phone.menu")).click()
        stranger.audit("phone-settings", NARROWEST)
        phone = join_by_phone(browser, app, "Zoé")
        phone.also_in = FRENCH
        phone.audit("phone-waiting", NARROWEST)
        laptop.start(NAMES, holding="phones", target=2)
        laptop.press("phones.title")
        audit("phones", NARROWEST)
        laptop.press("close")
        laptop.stack_up(["elephant", "lion"])
        audit("game")
        laptop.screen.fits("game", CONTROLS)
        laptop.screen.fits("game", ".stage button, .peeks button", LARGER)
        phone.audit("phone-hand", NARROWEST)
        phone.fits("phone-hand", ".pocket button", ("phone", "sideways"))
        laptop.freeze()
        laptop.screen.button("Max").click()
        audit("photo-hand")
        laptop.screen.fits("photo-hand", ".photo-foot button")
        laptop.call("Max")
        laptop.sees("verdict.no")
        audit("photo-wrong", NARROWEST)
        laptop.unfreeze()
        laptop.stack_up(["bear"])
        laptop.freeze()
        laptop.call("Max")
        laptop.sees("verdict.holds")
        audit("photo-right", NARROWEST)
        laptop.unfreeze()
        laptop.oops("fix.fall")
        laptop.sees("fall.crash")
        audit("fall", NARROWEST)
        laptop.oops()
        audit("corrections", NARROWEST)
        laptop.press("fix.stack")
        audit("fix-table", NARROWEST)
        laptop.press("close")
        app.pass_time(3000)  # a fall is given time to end, and no card is judged meanwhile
        laptop.has_turn("Noor")
        for score in (1, 2):
            phone.page.locator(".hand .card").nth(score).tap()  # twice on one spot could be a double tap, which is one
            laptop.has_scores(score, 1, 0, 0, 0, 0)
            if score == 1:
                phone.audit("phone-verdict", NARROWEST)
        app.pass_time(3000)  # for anybody else to finish too
        laptop.sees("finale.album")
        audit("finale")
        phone.audit("phone-finale", NARROWEST)
        laptop.press("finale.other")
        laptop.press("records.title")
        laptop.sees("records.games")
        audit("records")
        laptop.press("records.forget", name="Max")
        audit("forget", NARROWEST)


def test_the_prompts_of_real_podiums(browser, tmp_path):
    with hosting(tmp_path, deck=None) as app:
        laptop = Laptop(browser, app, script=STAGE_HAND)
        laptop.screen.also_in = FRENCH
        laptop.start(NAMES[:3])
        laptop.sees("hand.see")
        state = app.state()
        stacks = Table.parse("red=elephant,lion,acrobat,clown,monkey,seal;blue=strongman,bear").to_json()
        other = Table.parse("red=elephant,bear,acrobat,clown,monkey,seal;blue=strongman,lion").to_json()
        links = dict(zip(PODIUMS, ("ble", "mqtt", "usb"), strict=True))
        podiums = {name: {"online": True, "link": link, "weight_g": 96, "ring": "idle"} for name, link in links.items()}

        def show(name, table=None, view=None):
            game = state["game"] | {"view": state["game"]["view"] | {"table": other} | (view or {})}
            sensed = state["table"] | {"stacks": stacks} | (table or {})
            laptop.page.evaluate("stage", {"sim": None, "podiums": podiums, "table": sensed, "game": game})
            laptop.screen.audit(name, NARROWEST)
            laptop.screen.fits(name, f"{CONTROLS}, .corner button, .ring:not(:has(.prompt)) .card", LARGER)

        def ask(kind, answers, blocks, **table):
            question = {"kind": kind, "answers": answers, "podium": "red", "floor": 2, "blocks": blocks}
            show(f"ask-{kind}", table | {"question": question})

        ask("which", ["lion", "bear"], ["lion", "bear"], sure=False)
        ask("missing", ["held", "fell", "aside"], ["magician"], in_hand=["magician"])
        ask("dropped", ["fell", "nothing"], [], slow=["red"])
        ask("clutter", ["accept"], stacks["red"])
        ask("unstack", ["empty"], [])
        ask("restack", ["done"], ["magician"])
        show("silent", {"waiting_for": ["blue"]})
        show("fault", {"faults": {"red": "frozen", "blue": "floating"}})
        laptop.screen.sees("The red podium cannot weigh")
        alike = ["lion", "bear", "seal"]
        doubt = {"snapshot": {"table": stacks, "unsure": alike}, "podium": "red", "floor": 2, "blocks": alike}
        show("doubt", {"unsure": alike}, {"waiting": [{"seat": 0, "why": "doubt"}], "doubt": doubt})
        halt = {"reason": "tidy", "restore": stacks, "unsure": [], "steps": [], "illegal": False}
        show("illegal", view={"halt": halt | {"reason": "foul", "illegal": True}})
        penalty = {"seat": 2, "card": None, "choices": [], "fresh": True, "cost": "nothing"}
        show("tidy", view={"halt": halt, "penalty": penalty})
        question = {"kind": "missing", "answers": ["held", "fell", "aside"], "podium": "red", "blocks": ["magician"]}
        show("ask-after-a-fall", {"question": question}, {"penalty": penalty})
        laptop.press(
            "fix.block", name=laptop.screen.words("character.lion"), podium=laptop.screen.words("podium.red"), floor=2
        )
        laptop.screen.audit("fix", NARROWEST)
        laptop.press("close")

        first, *others = state["decks"]["chapito"][::12]
        hand = [first | {"id": "W" * 40, "lit": True}, *others]
        for count in (4, 6):
            players = [state["game"]["view"]["players"][0] | {"name": name, "hand": hand} for name in NAMES[:count]]
            show(f"open-{count}", view={"open_hands": True, "players": players})
        show("open-tidy", view={"open_hands": True, "players": players, "halt": halt, "penalty": penalty})

        laptop.page.set_viewport_size(SIZES["tablet"])
        for open_hands in (False, True):
            game = state["game"] | {"view": state["game"]["view"] | {"open_hands": open_hands, "players": players}}
            nine_high = state["table"] | {"stacks": Table(red=CHARACTERS).to_json()}
            laptop.page.evaluate("stage", {"table": nine_high, "game": game})
            assert laptop.page.locator(".podiums .block").last.bounding_box()["height"] >= 44
            assert laptop.page.locator(".player-name").evaluate_all(CUT_SHORT) == []
        assert min(laptop.page.locator(".card-head").evaluate_all(FONT_SIZES_PX)) >= 12
