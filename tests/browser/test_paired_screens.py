"""A tablet as the only screen, and what a page that is not paired cannot do."""

import re

from playwright.sync_api import expect

from podium.games.registry import GAMES
from podium.messages import Action, Sender
from podium.web import declarations
from podium.web.routes import dashboard_routes
from tests.app.hosts import TWO_PLAYERS
from tests.browser import test_setup as set_up
from tests.browser.chapito import Laptop, hosting, join_by_phone

SEND_EACH = """([tags, greeting]) => new Promise((resolve) => {
    const socket = new WebSocket(`ws://${location.host}/ws`), keys = [];
    socket.onopen = async () => {
        if (greeting) socket.send(JSON.stringify(greeting));
        for (const [id, [to, order]] of tags.entries()) socket.send(JSON.stringify({ id, to, do: order }));
    };
    socket.onmessage = ({ data }) => {
        const { type, key } = JSON.parse(data);
        if (["done", "error"].includes(type) && keys.push(key ?? type) === tags.length) resolve(keys);
    };
    socket.onclose = ({ code }) => resolve([code, ...keys]);
})"""


def ask_to_pair(browser, app, **options):
    """Returns the tablet, and the order that it shows."""
    tablet = browser.open(app.state()["pairing"]["url"], size="tablet", has_touch=True, **options)
    tablet.button(tablet.words("pair.begin")).tap()
    return tablet, order_on(tablet)


def order_on(screen):
    drums = screen.page.locator(".podium-order .drum")
    expect(drums).to_have_count(10)
    return [re.search(r"is-(\w+)", each.get_attribute("class"))[1] for each in drums.all()]


def test_a_tablet_pairs_by_the_podiums_sets_them_up_wins_a_game_and_is_still_paired_after_a_restart(browser, tmp_path):
    with hosting(tmp_path, screens=True) as app:
        tablet, order = ask_to_pair(browser, app)
        for podium in (order[0], "blue" if order[1] == "yellow" else "yellow"):
            app.act("sim", "press_button", podium=podium)
        tablet.sees("That did not work")
        tablet.button("Pair this screen").tap()
        for done, podium in enumerate(order_on(tablet)):
            expect(tablet.page.locator(".podium-order .done")).to_have_count(done)
            if done == 3:
                tablet.also_in = ("fr",)
                tablet.audit("pair-order", sizes=["tablet", "phone"])
                tablet.also_in = ()
            app.act("sim", "press_button", podium=podium)

        tablet.button("Set up the podiums").tap()
        tablet.button("Rehearse with new boards").tap()
        tablet.button("Start the rehearsal").tap()
        steps = "name_the_boards", "calibrate", "press_the_platforms", "cross_check", "teach_the_blocks", "skip"
        set_up.go_through(app, tablet, *(getattr(set_up, step) for step in (*steps, "run_the_trial")))
        tablet.button("Play", exact=True).tap()
        player = Laptop(None, app, screen=tablet)
        player.start(["Zoé", "Léo"], target=1)
        player.stack_up()
        player.freeze()
        player.call("Zoé")
        player.press("photo.finish")
        tablet.sees("Zoé wins!")
        app.wait(lambda state: state["game"]["over"])

        app.restart()
        tablet.page.reload()
        expect(tablet.page.locator(".finale")).to_contain_text("Zoé")
        tablet.button("Settings").tap()
        tablet.sees("This screen")
        tablet.audit("settings-paired", sizes=["tablet", "phone"])
        tablet.button("Remove: Tablet").tap()
        tablet.button("Shut it out").tap()
        expect(tablet.button("Pair this screen")).to_be_visible()


def test_a_yes_on_the_laptop_pairs_a_screen_and_neither_a_stranger_nor_a_phone_can_do_what_it_does(browser, tmp_path):
    with hosting(tmp_path, phones=True) as app:
        laptop = browser.open(app.url + "#settings")
        laptop.page.get_by_role("switch", name="Use a tablet or a television").click()
        expect(laptop.page.get_by_alt_text("QR code for pairing a screen")).to_have_js_property("complete", True)
        phone = join_by_phone(browser, app, "Zoé")
        app.act("host", "start", **TWO_PLAYERS)
        stranger, order = ask_to_pair(browser, app, language="fr")
        assert order_on(laptop) == order
        laptop.page.locator(".candidate").scroll_into_view_if_needed()
        laptop.audit("settings-candidate")
        app.beats, before = False, app.state()

        models = [
            model
            for model in declarations._models("family", "session", "sim", "web", "setup")
            if issubclass(model, Action)
        ]
        models += GAMES["chapito"].rules().actions
        assert len(models) > 50
        every_tag = [tag for model in models for tag in model.tags()]
        assert stranger.page.evaluate(SEND_EACH, [every_tag, None]) == [4401]
        screens_only = [tag for model in models if model.senders == Sender.LAPTOP for tag in model.tags()]
        greeting = {"token": phone.page.evaluate("JSON.parse(localStorage['podium.1.token'])")}
        for start in range(0, len(screens_only), 50):  # a phone may send only so many at once
            assert set(phone.page.evaluate(SEND_EACH, [screens_only[start:][:50], greeting])) == {"laptop_only"}
        for route in dashboard_routes(app.host.screens):
            for method in getattr(route, "methods", ()):
                path = re.sub(r"\{\w+\}", "lion", route.path_format.replace("{game}", "chapito"))[1:]
                for page, url in ((stranger.page, before["pairing"]["url"]), (phone.page, app.phone_url)):
                    assert page.request.fetch(url + path, method=method).status in (404, 405), (url, path, method)
        assert app.state() == before

        laptop.button("Yes, pair it").click()
        expect(stranger.page.locator(".marquee")).to_contain_text("Zoé")
        laptop.button("Remove: Tablette").click()
        expect(stranger.button("Associer cet écran")).to_be_visible()
