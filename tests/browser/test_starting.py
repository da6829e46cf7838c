"""The start form, and a phone's way in, with the slips that a family makes."""

import json

from playwright.sync_api import expect

from podium.family.kit import save_kit
from tests.browser.chapito import Laptop, hand_on, hosting, join_by_phone

EARLIER_FORM = {"holding": "screen", "target": 3, "easy": False, "openHands": False, "restButtons": True}


def has_names(laptop, *names):
    boxes = laptop.page.locator(".start-players input")
    expect(boxes).to_have_count(len(names))
    for at, name in enumerate(names):
        expect(boxes.nth(at)).to_have_value(name)


def test_a_family_keeps_its_form_and_no_start_costs_it_a_game(browser, tmp_path):
    earlier = json.dumps(EARLIER_FORM | {"players": [{"name": name} for name in ("Zoé", "Max", "Ada")]})
    with hosting(tmp_path, phones=True) as app:
        laptop = Laptop(browser, app, script=f"localStorage['podium.1.chapito'] ??= {json.dumps(earlier)};")
        has_names(laptop, "Zoé", "Max", "Ada")
        laptop.screen.fits("start-form", ".start button, .start input", ("laptop", "tablet"))
        phone = join_by_phone(browser, app, "Mia")
        laptop.page.get_by_label("Name of player 4").fill("Ben")
        phone.sees(phone.words("phone.left_out"))
        laptop.press("start.add_phone", name="Mia")
        laptop.press("start.remove", name="Ben")
        laptop.open_options()
        laptop.press("press.claim", name="Zoé")
        laptop.page.keyboard.press("z")
        laptop.press("start.done")
        laptop.go()
        hand, game = hand_on(phone), app.state()["game"]
        assert (game["players"], game["view"]["target"]) == (["Zoé", "Max", "Ada", "Mia"], 3)

        laptop.press("bar.home")
        laptop.press("start.go")
        laptop.sees("start.ends_title", game="Chapito")
        laptop.press("cancel")
        laptop.name_players(["Max"])
        laptop.hold("screen")
        laptop.press("start.done")
        laptop.go()
        laptop.sees("refused.same_name", name="Max")
        laptop.press("bar.game")
        expect(laptop.page.locator(".keycap")).to_have_text(["Z"])
        assert (app.state()["game"]["id"], hand_on(phone)) == (game["id"], hand)

        phone.button("Settings").tap()
        phone.button("Leave the table").tap()
        phone.sees(phone.words("phone.leave_hint"))
        laptop.peek("Zoé")
        save_kit(app.host.session.folder, app.host.session.sensors.kit)
        app.stop()
        expect(laptop.page.locator(".hand .card")).to_have_count(0)
        app.start()
        laptop.press("bar.home")
        laptop.sees("home.simulated")
        expect(laptop.screen.button("Simulated")).to_have_count(0)


def test_a_phone_gets_in_though_its_page_is_cut_and_a_reply_is_lost(browser, tmp_path):
    def lose_the_reply(route):
        response = route.fetch()
        return route.abort("connectionreset") if "name" in route.request.post_data else route.fulfill(response=response)

    with hosting(tmp_path, phones=True) as app:
        phone = browser.open(f"{app.phone_url}#{app.code}", size="phone")
        phone.page.route("**/chapito/cards.js", lambda route: route.abort("connectionreset"), times=1)
        phone.page.route("**/join", lose_the_reply)
        phone.page.reload()
        phone.sees("The page has not finished loading.")
        phone.page.get_by_label("Your name").fill("Mia")
        phone.button("Join").click()
        phone.sees("Welcome, Mia!")
        phone.errors[:] = [error for error in phone.errors if "dynamically imported module" not in error]
