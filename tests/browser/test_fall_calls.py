"""Asking first, only gasping, and the press that counts a fall, in Chromium."""

from playwright.sync_api import expect

from tests.browser.chapito import Laptop, hosting


def falls(app):
    return app.call(lambda host: sum(host.session.match.summary.falls))


def test_the_family_chooses_how_falls_are_called_and_hears_of_a_poor_podium(browser, tmp_path):
    with hosting(tmp_path) as app:
        laptop = Laptop(browser, app, browser.open(app.url + "#settings", language="fr"), language="fr")
        laptop.press("falls.choice.ask")
        laptop.sees("falls.now.ask")
        laptop.screen.audit("falls-settings", sizes=["laptop"])
        app.act("host", "start", game="chapito", setup={"players": ["Zoé", "Léo"], "first": 0})
        laptop.page.goto(app.url + "#game")
        laptop.stack_up()
        app.act("sim", "topple", podium="red", count=2)
        laptop.sees("ask.dropped")
        laptop.screen.fits("falls-asked", ".prompt > button, .ring-tools button")
        assert falls(app) == 0
        laptop.press("answer.fell")
        app.wait(lambda state: state["game"]["view"]["penalty"])

        app.pass_time(5000)
        laptop.tap_onto("seal", "blue")
        laptop.settled()
        laptop.press("falls.count")
        app.wait(lambda _: falls(app) == 2)

        app.call(lambda host: host.session.sensors.experience.advise("yellow", "rubs"))
        app.pass_time(200)
        expect(laptop.page.locator(".notices")).to_contain_text("Le podium jaune semble frotter.")
        laptop.screen.fits("falls-advice", ".ring-tools button", sizes=["laptop", "tablet"])
