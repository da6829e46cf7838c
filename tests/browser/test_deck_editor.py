"""A boxed game's deck, entered by tapping."""

import io
import json

from playwright.sync_api import expect
from pypdf import PdfReader

from podium.games.chapito.entry import DECK as FORMAT
from podium.tabletop.table import CHARACTERS
from tests.browser.chapito import Laptop, hosting

MOST_TAPS_A_CARD = 7
# Not our deck, whose cards would be there with no editor at all.
BOX = [card.to_json() | {"id": str(number)} for number, card in enumerate(reversed(FORMAT.read()), 1)]


class Editor:
    """Each button is found once, by its words, and then tapped at that spot: the hand must be able to learn them."""

    def __init__(self, laptop):
        self.laptop = laptop
        self.taps = 0
        self._spots = {}

    def tap(self, key=None, label=None):
        if (key, label) not in self._spots:
            name = label or self.laptop.screen.words(key, floor="").strip()
            box = self.laptop.page.locator(".editor-bench").get_by_role("button", name=name).first.bounding_box()
            self._spots[key, label] = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.laptop.page.mouse.click(*self._spots[key, label])
        self.taps += 1

    def enter(self, card):
        self.tap(f"card.{card['kind']}_title")
        for character in card["characters"]:
            self.tap(f"character.{character}")
        if card["podium"]:
            self.tap(f"podium.{card['podium']}")
        if card["floor"]:
            self.tap(label=str(card["floor"]))
        self.tap("editor.next")


def stack_for(card):
    others = [block for block in CHARACTERS if block not in card["characters"]]
    return [*others[: card["floor"] - 1], *card["characters"], others[-1]] if card["floor"] else card["characters"]


def test_a_box_of_48_cards_is_tapped_in_then_played_and_printed(browser, tmp_path):
    with hosting(tmp_path, deck=None) as app:
        laptop = Laptop(browser, app)
        editor, page = Editor(laptop), laptop.page
        laptop.press("settings.title")
        laptop.press("editor.open")
        for card in BOX[:5]:
            editor.enter(card)
        laptop.screen.audit("deck-editor")
        laptop.screen.fits("deck-editor", ".editor-bench button")
        page.reload()
        laptop.press("editor.go_on", count=5)
        for card in BOX[5:]:
            editor.enter(card)
        assert editor.taps <= MOST_TAPS_A_CARD * len(BOX)

        editor.enter(BOX[0])
        laptop.sees("editor.repeats", count=2)
        page.locator(".deck-grid .card").last.click()
        laptop.sees("editor.repeat", id="1")
        laptop.press("editor.remove")
        page.locator(".deck-grid .card").first.click()
        page.locator(".editor-cast [aria-pressed=true]").first.click()
        for leave in (page.locator(".deck-grid .card").last.click, lambda: laptop.press("editor.save", count=48)):
            leave()
            laptop.sees("editor.unfinished_change")
            laptop.press("cancel")
        laptop.press("editor.save", count=48)
        laptop.screen.audit("deck-editor-unfinished")
        laptop.press("editor.unfinished_yes")
        expect(page.locator("dialog")).to_have_count(0)
        assert app.state()["decks"]["chapito"] == json.loads(json.dumps(BOX))

        link = page.get_by_role("group", name="Chapito").get_by_text("Print the cards").get_attribute("href")
        printed = PdfReader(io.BytesIO(page.request.get(app.url.rstrip("/") + link).body()))
        words = {word for sheet in printed.pages for word in sheet.extract_text().split()}
        assert {card["id"] for card in BOX} <= words

        laptop.press("bar.home")
        laptop.start(["Zoé", "Max"])
        hand = [BOX[int(number) - 1] for number in laptop.peek("Zoé")]
        card = min(hand, key=lambda card: card["floor"] or 0)
        page.keyboard.press("Escape")
        laptop.stack_up(stack_for(card), card["podium"] or "red")
        app.act("game", "claim", seat=0, cards=[card["id"]])
        laptop.has_scores(1, 0)
