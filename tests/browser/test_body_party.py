"""Body Party in Chromium. The tests hear what the page hands to the browser's voice."""

import re

import pytest
from playwright.sync_api import expect

from podium.sim.conditions import Conditions
from podium.text.catalogue import translate
from tests.app.hosts import running
from tests.bodyparty.party import DECK, NAMES

SPEED = 5
VOICES = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => ["en-GB", "fr-FR"].map((lang) => ({ lang, localService: %s }));
speechSynthesis.speak = ({ text, onend }) => onend(spoken.push(text.replaceAll("\\u00a0", " ")));
"""
LOCAL_VOICES, ONLINE_VOICES = VOICES % "true", VOICES % "false"


@pytest.fixture
def app(tmp_path):
    with running(tmp_path, speed=SPEED, phones=True) as app:
        yield app


def hears(screen, *patterns):
    """The next lines spoken are these, and the last is on the screen. Returns the last one's match."""
    screen.page.wait_for_function("(count) => spoken.length >= count", arg=len(patterns))
    lines = screen.page.evaluate("(count) => spoken.splice(0, count)", len(patterns))
    matches = [re.fullmatch(pattern, line) for pattern, line in zip(patterns, lines, strict=True)]
    assert all(matches), lines
    return matches[-1]


def shows(screen, text):
    expect(screen.page.locator(".bp-lines")).to_contain_text(text)


def start(app, count=5, **form):
    app.act("host", "start", game="body-party", setup={"players": NAMES[:count], **form})
    app.act("game", "first", team=0)


def sounds(screen):
    return [sound for message in screen.received for sound in re.findall(r'"sound": ?"(\w+)"', message)]


def test_a_game_by_keyboard_ends_in_a_tie_break(browser, app):
    screen = browser.open(app.url, script=LOCAL_VOICES)
    page, press = screen.page, screen.page.keyboard.press
    screen.button("Body Party").click()
    screen.button("Add a player").click()
    heights = {"Ana": 120, "<b>Ben": 180, "Cléo": 150, "Dev": 155, "Eli": ""}
    for number, name in enumerate(heights, 1):
        page.get_by_label(f"Name of player {number}").fill(name)
    screen.button("Options").click()
    for name, height in heights.items():
        page.get_by_label(f"Height in centimetres: {name}").fill(str(height))
    page.get_by_role("switch", name="Easy game").click()
    page.get_by_text("Leave out body parts").click()
    screen.button("Belly").click()
    screen.audit("body-party-form")
    screen.button("Done").click()
    screen.button("Make the teams").click()
    screen.sees("37 cards are in play; hold 4 to win.")
    screen.audit("body-party-teams")

    one, two = "Ana and <b>Ben", "Cléo and Dev"
    press("Enter")
    hears(screen, "Here we go! Hold 4 cards to win.")
    for count in range(1, 5):
        for team in (one, two):
            upper = hears(screen, rf"{team}: (\w+)! Take it or refuse\?")[1]
            shows(screen, f"{team}: {upper}!")
            press("ArrowRight")
            under = hears(screen, rf"{team}: {upper} to (\w+)!")[1]
            assert {upper, under} in [set(card.faces) - {"belly"} for card in DECK]
            press("PageDown")
            hears(screen, f"That makes {count} for {team}!")
            shows(screen, f"That makes {count} for {team}!")
            if (count, team) == (4, one):
                hears(screen, "Hold on until the round is over!")
    hears(screen, f"Tie-break! Still in: {one}, and also {two}. One drop and you are out.", f"{one}: .*")
    expect(page.locator(".bp-marker")).to_have_count(8)
    press("ArrowLeft")
    hears(screen, "Refused. You must take the next one.", rf"{one}: \w+ to \w+!")
    screen.audit("body-party-tie-break")
    press("d")
    hears(screen, rf"Who dropped it\? Was it {one}\?")
    assert sounds(screen)[-1] == "penalty"
    press("ArrowLeft")
    hears(screen, rf"Who dropped it\? Was it {two}\?")
    press("ArrowRight")
    hears(screen, f"{two} are out!", f"{one} win! Bravo!")
    assert sounds(screen)[-1] == "fanfare"
    screen.audit("body-party-won")

    page.reload()
    screen.button("Change the players").click()
    expect(page.get_by_label("Name of player 5")).to_have_value(re.compile("Ana|<b>Ben"))
    page.go_back()
    screen.sees("Next game")
    press("n")
    expect(page.locator(".bp-referees .bp-player")).to_have_text(re.compile("Ana|<b>Ben"))
    screen.button("Eli").click()
    screen.button("Cléo").click()
    expect(page.locator(".bp-team").nth(1).locator(".bp-player")).to_have_text(["Eli", "Dev"])


def test_a_game_through_the_load_cells_and_readers_ends_in_a_tie_break_in_french(browser, app):
    start(app, source="tagged", easy=True)
    screen = browser.open(app.url, language="fr", script=LOCAL_VOICES)
    tap_blue = screen.button("Taper bleu").click

    def lay(card_id):
        screen.page.get_by_label("Carte à puce").select_option(card_id)
        screen.button("La poser").click()

    def type_number(card_id):
        screen.page.get_by_label("Ou tapez son numéro").fill(card_id)
        screen.page.keyboard.press("Enter")

    one, two = "Ana et Ben", "Cléo et Dev"
    screen.button("Cogner la table").click()
    tap_blue()
    hears(screen, "C’est parti ! Il faut tenir 4 cartes pour gagner.", f"{one}, à vous. Posez une carte sur un podium.")
    lay("43")
    hears(screen, "Cette carte est hors jeu.*")
    shows(screen, "Cette carte est hors jeu.")
    screen.audit("body-party-draw")
    for turn, card in enumerate(DECK[:8]):
        team, faces = (one, two)[turn % 2], [translate("fr", f"bp.face.{face}") for face in card.faces]
        (type_number if turn == 2 else lay)(card.id)
        upper = hears(screen, rf"{team} : (\w+) ! Vous prenez ou vous refusez \?")[1]
        faces.remove(upper)
        screen.button("Cogner la table").click()
        tap_blue()
        hears(screen, f"{team} : {upper} contre {faces[0]} !")
        tap_blue()
        news = {6: ["Tenez bon.*"], 7: [f"Égalité ! Restent en jeu : {one}, ainsi que {two}.*"]}.get(turn, [])
        hears(screen, f"Et de {turn // 2 + 1} pour {team} !", *news, ".*, à vous.*")
    screen.button("Taper rouge").click()
    hears(screen, rf"Qui l’a fait tomber \? {one} \?")
    screen.button("Taper jaune").click()
    hears(screen, rf"Qui l’a fait tomber \? {two} \?")
    screen.audit("body-party-question")
    lay("1")
    hears(screen, f"C’est fini pour {one} !", f"{two} gagnent ! Bravo !")
    assert sounds(screen).count("penalty") == 1
    assert screen.page.evaluate("spoken") == []


def test_the_referees_phone_enters_printed_cards_and_a_players_phone_only_watches(browser, app):
    start(app, source="entered", specials=True)
    laptop = browser.open(app.url, script=LOCAL_VOICES)
    referee, player = (browser.open(f"{app.phone_url}#{app.code}", "phone", language) for language in ("fr", "en"))
    for phone, name in ((referee, "Eli"), (player, "Ana")):
        phone.button(name).click()
        app.wait(lambda state: any(each["waiting"] for each in state["phones"]["players"]))
        app.act("host", "admit", name=name)
    referee.button("On commence").click()
    hears(laptop, "Here we go.*", r"Ana and Ben, your turn. What is on top of the pile\?")
    referee.audit("body-party-phone-faces", sizes=["phone"])
    referee.button("Mur").click()
    referee.button("On prend").click()
    referee.button("Oreille").click()
    hears(laptop, "Ana and Ben: wall!.*", r"It shows wall. And the other side\?", ".*just one of you: ear to the wall!")
    shows(player, "ear to the wall!")
    expect(player.page.locator("main button")).to_have_count(0)
    referee.page.reload()
    referee.button("Ça tient").dblclick()
    hears(laptop, "That makes 1 for Ana and Ben!", "Cléo and Dev, your turn.*")
    player.audit("body-party-phone-player", sizes=["phone"])
    laptop.page.keyboard.press("u")
    hears(laptop, "That is taken back.", ".*ear to the wall!")
    laptop.button("Pause").click()
    player.sees("The game is paused.")


def test_with_no_offline_voice_the_page_says_so_and_a_two_button_clicker_referees(browser, app):
    start(app, count=10, trios=True, source="count")
    screen = browser.open(app.url, script=ONLINE_VOICES)
    screen.sees("no offline English voice")
    for key, line in [
        ("PageDown", "Ana, Ben and Cléo, wedge your card!"),
        ("PageUp", "The new card fell. Ana, Ben and Cléo stay on 0."),
        ("PageDown", "That makes 1 for Dev, Eli and Fay!"),
    ]:
        screen.page.keyboard.press(key)
        shows(screen, line)
    assert screen.page.evaluate("spoken") == []
    screen.button("1. A card: this one fell").click()
    shows(screen, "Dev, Eli and Fay are down to 0.")
    screen.button("How to play").click()
    screen.sees("Any two of the three hold it")
    screen.sees("Hold 8 cards")
    screen.audit("body-party-how-to")


def test_space_and_enter_mean_it_holds_after_a_click_and_press_a_button_reached_with_tab(browser, app):
    start(app, source="count")
    screen = browser.open(app.url)
    press = screen.page.keyboard.press
    screen.button("Start", exact=True).click()
    screen.button("Repeat").click()
    press("Space")
    shows(screen, "That makes 1 for Ana and Ben!")
    screen.button("How to play").click()
    press("Escape")
    press("Enter")
    shows(screen, "That makes 1 for Cléo and Dev!")
    screen.button("Repeat").click()
    press("Tab")
    press("Enter")
    shows(screen, "That is taken back.")


def test_the_controls_lie_on_the_screen_at_every_size(browser, app):
    def press(*buttons):
        for button in buttons:
            app.act("game", "press", button=button)

    def fits(name, line):
        shows(screen, line)
        screen.fits(f"body-party-{name}", ".bp-screen :is(button, select, input):not(.bp-teams *)")

    start(app, count=10, referee=False, easy=True)
    screen = browser.open(app.url, language="fr")
    fits("ten", "Voici les équipes")
    press(*["yes"] * 32, "drop")
    fits("which-team", "Qui l’a fait tomber")
    screen.fits("body-party-held", ".bp-teams button, .bp-buttons button", sizes=["laptop", "tablet", "low"])
    press("drop", "yes", *["yes", "drop", "yes", "yes"] * 4)
    fits("next-game", "Bravo")
    for source, line in (("entered", "dessus du paquet"), ("tagged", "Posez une carte")):
        start(app, source=source, specials=True)
        press("yes")
        fits(source, line)


def test_podiums_without_readers_offer_no_tagged_cards(browser, tmp_path):
    with running(tmp_path, speed=SPEED, conditions=Conditions(weight_only=True)) as app:
        app.wait(lambda state: not state["host"]["reads_tags"])
        start(app, source="tagged")
        screen = browser.open(f"{app.url}#home")
        screen.button("Options").click()
        expect(screen.button("The laptop draws")).to_have_attribute("aria-pressed", "true")
        expect(screen.button("Tagged cards")).to_have_count(0)
