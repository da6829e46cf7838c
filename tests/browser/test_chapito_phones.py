"""Secret hands on phones."""

import json
import re

from playwright.sync_api import expect

from tests.app.hosts import join
from tests.browser.chapito import Laptop, hand_on, hosting, join_by_phone


def cards_sent_to(screen):
    """Every card id in every message, but for the dashboard's list of the whole deck."""
    messages = [{**json.loads(text), "decks": None} for text in screen.received]
    return set(re.findall(r'"(7\d\d)"', json.dumps(messages)))


def test_three_phones_play_to_a_shared_win_through_a_refresh_and_a_restart(browser, tmp_path):
    with hosting(tmp_path) as app:
        laptop = Laptop(browser, app)
        laptop.hold("phones")
        laptop.press("start.done")
        laptop.screen.sees(app.wait(lambda state: state["phones"]["open"])["phones"]["code"])
        phones = {name: join_by_phone(browser, app, name) for name in ("Zoé", "Max", "Ada")}
        expect(laptop.page.locator(".start-players input").nth(2)).to_have_value("Ada")
        laptop.press("start.add_player")  # one more, who has no phone
        laptop.start(holding="phones", target=1)
        hands = {name: hand_on(phone) for name, phone in phones.items()}
        expect(laptop.page.locator(".card")).to_have_count(0)
        laptops_hand = laptop.peek("Player 4")
        phones["Zoé"].sees("Your turn!")

        laptop.stack_up(["elephant"])
        phones["Ada"].page.locator(".card").first.tap()
        phones["Ada"].sees("Lion is not on a podium.")
        laptop.screen.sees("Ada called too soon.")

        phones["Max"].page.reload()
        assert hand_on(phones["Max"]) == hands["Max"]

        with phones["Ada"].page.expect_websocket():  # as on waking
            phones["Ada"].page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

        app.stop()
        for screen in browser.screens:
            screen.sees("Connection lost.")
        app.start()
        for screen in browser.screens:
            expect(screen.page.get_by_text("Connection lost.")).to_have_count(0)
        assert {name: hand_on(phone) for name, phone in phones.items()} == hands
        laptop.settled("red=elephant")
        laptop.has_turn("Max")

        laptop.stack_up(["lion", "bear"])
        laptop.freeze()  # on a frozen table, calls are together however slow this machine is
        for name in ("Zoé", "Max"):
            phones[name].button("Photo!").tap()
            phones[name].sees("Tap the card that matches")
            phones[name].page.locator(".hand .card").first.tap()
        laptop.screen.sees("Zoé and Max win together!")
        laptop.press("photo.finish")
        for screen in browser.screens:
            screen.sees("The album")
            screen.sees("Zoé and Max win together!")

        scored = {hands["Zoé"][0], hands["Max"][0]}
        sent = {name: cards_sent_to(phone) - scored for name, phone in phones.items()}
        sent["laptop"] = cards_sent_to(laptop.screen) - scored
        for name, hand in (hands | {"laptop": laptops_hand}).items():
            assert sent[name] >= set(hand) - scored
            assert all(sent[name].isdisjoint(cards) for other, cards in sent.items() if other != name)

        join(app, "Mia")  # and the phone falls asleep while it waits
        laptop.press("finale.again")
        again = app.wait(lambda state: not state["game"]["over"])
        assert again["game"]["players"] == ["Zoé", "Max", "Ada", "Player 4", "Mia"]


def test_a_phone_types_the_code_takes_a_seat_and_is_freed_from_the_laptop(browser, tmp_path):
    with hosting(tmp_path) as app:
        laptop = Laptop(browser, app)
        laptop.start(["Zoé", "Max"])
        laptop.press("phones.title")
        laptop.sees("phones.scan")
        phone = browser.open(app.phone_url, size="phone")
        code = phone.page.get_by_label("Type the code")
        code.fill("nope")
        code.press("Enter")
        phone.sees("That is not the code.")
        code.fill(app.code.lower())
        code.press("Enter")
        phone.button("Max").click()
        phone.sees(phone.words("phone.ask"))
        laptop.screen.sees("Max, is that your phone?")
        laptop.screen.audit("admit")
        laptop.press("admit.yes")
        assert len(hand_on(phone)) == 4

        laptop.press("phones.release")
        phone.sees("Roll up")
        laptop.press("close")
        expect(laptop.screen.button("Max")).to_be_visible()
