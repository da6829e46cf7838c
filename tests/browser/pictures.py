"""Retakes the manual's pictures and the README's animation: python -m tests.browser.pictures [PART...]"""

import io
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.animation import WINDOW, make_animation
from tests.browser.chapito import Laptop, hand_on, hosting, join_by_phone
from tests.browser.harness import Browser, launch
from tests.browser.test_body_party import LOCAL_VOICES
from tests.browser.test_deck_editor import BOX, Editor
from tests.tools import ROOT

IMAGES = ROOT / "docs" / "images"
PLAYERS = ["Zoé", "Max", "Ada"]


def score_a_card(laptop, seat):
    """Builds the stack that this player's first card asks for, and calls it."""
    laptop.app.act("game", "peek", seat=seat)
    card = next(card for card in laptop.app.state()["game"]["view"]["players"][seat]["hand"] if card["kind"] != "floor")
    laptop.stack_up(card["characters"], card["podium"] or "yellow")
    laptop.app.act("game", "call", seat=seat)


def fill_the_stage(laptop):
    score_a_card(laptop, 1)
    state = laptop.settled()
    bare = [podium for podium, stack in state["sim"]["stacks"].items() if not stack]
    spare = state["sim"]["spare"]
    laptop.stack_up(spare[:3], bare[0])
    laptop.screen.end_flashes()
    laptop.page.wait_for_timeout(4000)  # for the verdict's caption to have been read
    laptop.stack_up(spare[3:4], bare[1])
    laptop.page.mouse.move(0, 0)


def save(target, name):
    Image.open(io.BytesIO(target.screenshot())).convert("RGB").quantize(256, dither=Image.Dither.NONE).save(
        IMAGES / f"{name}.png", optimize=True
    )


def take_setup_pictures(browser, app):
    screen = browser.open(app.url + "#setup")
    screen.sees("All three podiums are here.")
    app.act("setup", "forget_blocks")
    for block, podium in [("elephant", "red"), ("lion", "yellow"), ("bear", "blue")]:
        screen.button(f"Stand: {block.capitalize()} ({podium})").click()
        app.wait(lambda state, taught=block: state["setup"]["page"]["last"] == taught)
    screen.page.mouse.move(0, 0)
    screen.sees("Bear: got it!")
    save(screen.page, "setup")
    screen.button("Service page").click()
    app.pass_time(4000)
    app.act("sim", "tap", podium="blue")
    app.act("sim", "take", block="lion")
    app.act("sim", "set_down", podium="red")
    app.pass_time(1000)
    screen.sees("All is well.")
    screen.page.mouse.move(0, 0)
    save(screen.page, "service")


def take_pictures(browser, app):
    for language in ("en", "fr"):
        reader = Laptop(browser, app, language=language)
        reader.press("how_to")
        save(reader.page.locator(".how-cards"), f"card-kinds-{language}")
        reader.page.close()

    laptop = Laptop(browser, app)
    phone = join_by_phone(browser, app, PLAYERS[0])
    laptop.start(PLAYERS, holding="phones")
    fill_the_stage(laptop)
    laptop.peek("Max")
    hand_on(phone)
    laptop.page.mouse.move(0, 0)
    save(laptop.page, "dashboard")
    save(phone.page, "phone")

    laptop.press("bar.home")
    laptop.switch("start.open")
    laptop.press("press.claim", name=PLAYERS[0])
    for key in "agl":
        laptop.page.keyboard.press(key)
    laptop.start()
    fill_the_stage(laptop)
    save(laptop.page, "open-hands")


def take_the_editors_picture(browser, app):
    editor = Editor(Laptop(browser, app))
    editor.laptop.press("settings.title")
    editor.laptop.press("editor.open")
    for card in BOX[::10]:
        editor.enter(card)
    for key in ("card.trio_title", "character.lion", "character.clown"):
        editor.tap(key)
    save(editor.laptop.page.locator("dialog"), "deck-editor")


def take_body_partys_picture(browser, app):
    screen = browser.open(app.url, script=LOCAL_VOICES)
    screen.button("Body Party").click()
    app.act("host", "start", game="body-party", setup={"players": [*PLAYERS, "Ben", "Cléo", "Dev", "Eli"]})
    app.act("game", "first", team=0)
    for key in ["ArrowRight"] * 21:  # the game is started, and ten cards are taken and held
        screen.page.locator(".bp-lines").wait_for()
        screen.page.keyboard.press(key)
        screen.page.wait_for_timeout(400)
        app.pass_time(4000)
    screen.page.mouse.move(0, 0)
    screen.page.wait_for_timeout(4000)  # for the last caption to have been read
    save(screen.page, "body-party")


def take_the_animation(browser, app):
    make_animation(Laptop(browser, app, viewport=WINDOW, reduced_motion="no-preference"), IMAGES / "game.gif")


PARTS = {
    "animation": take_the_animation,
    "chapito": take_pictures,
    "editor": take_the_editors_picture,
    "body-party": take_body_partys_picture,
    "setup": take_setup_pictures,
}


def main(names):
    if unknown := set(names) - set(PARTS):
        sys.exit(f"There is no part called {min(unknown)}. The parts are {', '.join(PARTS)}.")
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        for name in names or PARTS:
            with tempfile.TemporaryDirectory() as folder, hosting(Path(folder), deck=None, phones=True) as app:
                browser = Browser(chromium)
                PARTS[name](browser, app)
                browser.close()


if __name__ == "__main__":
    main(sys.argv[1:])
