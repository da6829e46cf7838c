"""The pages around a game: settings, records, and users' text."""

import io

from PIL import Image
from playwright.sync_api import expect

from tests.browser.chapito import Laptop, hosting, join_by_phone

MARKUP = "<img src=x onerror=f()>"
PLACEHOLDERS = "{name} $& \"'</b>"
UNTIL_THE_HOST_IS_GONE = """async () => {
    for (let tries = 0; tries < 300; tries++) {
        if (await fetch("/").then(() => false, () => true)) return true;
        await new Promise((resolve) => setTimeout(resolve, 100));
    }
}"""


def file_of(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def test_names_that_look_like_markup_stay_text_until_they_are_forgotten(browser, tmp_path):
    with hosting(tmp_path, phones=True) as app:
        app.act("host", "settings", names={"lion": "<i>Leo</i>"})
        laptop = Laptop(browser, app)
        phone = join_by_phone(browser, app, MARKUP)
        laptop.start([MARKUP, PLACEHOLDERS], holding="phones", target=1)
        laptop.screen.sees(f"Your turn, {MARKUP}!")
        laptop.stack_up()
        laptop.screen.sees(f"Your turn, {PLACEHOLDERS}!")
        phone.sees("<i>Leo</i>")
        phone.page.locator(".hand .card").first.tap()
        for screen in browser.screens:
            screen.sees(f"{MARKUP} wins!")
            expect(screen.page.locator("img[src=x], #root b, #root i:not(:empty)")).to_have_count(0)

        app.wait(lambda state: state["game"]["over"])
        laptop.press("finale.other")
        laptop.press("records.title")
        laptop.press("records.forget", name=MARKUP)
        laptop.press("records.forget_yes")
        laptop.screen.sees("Someone · 1")
        expect(laptop.page.get_by_text(MARKUP)).to_have_count(0)
        laptop.page.wait_for_function("() => !JSON.stringify(localStorage).includes('onerror')")


def test_what_is_being_typed_outlives_the_hosts_news(browser, tmp_path):
    with hosting(tmp_path) as app:
        laptop = Laptop(browser, app)
        laptop.press("settings.title")
        box = laptop.page.get_by_label("Your name for: Lion")
        box.press_sequentially("Sim")
        app.act("host", "settings", muted=True)
        expect(laptop.screen.button("Turn the sound on")).to_be_visible()
        laptop.page.keyboard.type("ba\n")
        assert app.wait(lambda state: state["settings"]["names"])["settings"]["names"] == {"lion": "Simba"}

        box = laptop.page.get_by_label("Your name for: Bear")
        box.fill("simba")
        box.press("Enter")
        laptop.sees("refused.same_name", name="simba")
        expect(box).to_have_value("")
        box.fill("熊")
        box.press("Enter")
        expect(laptop.page.get_by_role("group", name="Chapito").get_by_role("status")).to_contain_text(
            "cannot print 熊"
        )


def test_a_family_makes_the_set_its_own(browser, tmp_path):
    with hosting(tmp_path, deck=None) as app:
        laptop = Laptop(browser, app)
        page = laptop.page
        laptop.press("settings.title")

        page.get_by_label("Volume").fill("35")
        laptop.press("sound.boing")
        settings = app.wait(lambda state: state["settings"]["penalty"] == "boing")["settings"]
        assert settings["volume"] == 0.35
        laptop.press("sound.random")
        app.wait(lambda state: state["settings"]["penalty"] == "random")

        page.get_by_label("Colour for: blue").fill("#22aa44")
        app.wait(lambda state: state["settings"]["colours"] == {"blue": "#22aa44"})
        page.get_by_label("Picture for: Seal").set_input_files(file_of("notes.png", b"no picture"))
        laptop.sees("refused.bad_picture")
        photo = io.BytesIO()
        Image.new("RGB", (1200, 1600), "teal").save(photo, "JPEG")
        page.get_by_label("Picture for: Seal").set_input_files(file_of("seal.jpg", photo.getvalue()))
        expect(page.locator("img.own")).to_have_js_property("naturalWidth", 480)

        chapito = page.get_by_role("group", name="Chapito")
        header = b"id,kind,first,second,third,podium,floor\n"
        chapito.get_by_label("Load my deck").set_input_files(file_of("mine.csv", header + b"1,pair,lyon,bear,,,\n"))
        expect(chapito.get_by_role("alert")).to_contain_text("lyon")
        chapito.get_by_label("Load my deck").set_input_files(file_of("mine.csv", header + b"1,pair,lion,bear,,,\n"))
        laptop.screen.sees("mine.csv, 1 card")
        expect(chapito.get_by_role("alert")).to_have_count(0)
        printed = page.request.get(app.url.rstrip("/") + chapito.get_by_text("Print").get_attribute("href"))
        assert printed.body().startswith(b"%PDF")

        laptop.screen.button("Français").click()
        page.reload()
        laptop.screen.sees("Réglages")
        chapito.locator("input[type=file]").set_input_files(file_of("mine.csv", header + b"1,pair,lyon,bear,,,\n"))
        laptop.sees("deck.replace_text", file="mine.csv")
        laptop.press("deck.upload")
        expect(chapito.get_by_role("alert")).to_contain_text("mine.csv, ligne 2 : 'lyon' est inconnu comme")
        laptop.press("deck.reset")
        laptop.press("cancel")
        laptop.press("bar.home")
        laptop.press("start.go")
        laptop.screen.sees("Il faut 4 cartes par main, et le paquet n’en a que 1.")
        laptop.press("settings.title")
        laptop.press("deck.reset")
        laptop.sees("deck.replace")
        laptop.press("deck.reset")
        app.wait(lambda state: state["settings"]["decks"]["chapito"] is None)


def test_a_game_is_ended_and_the_host_stopped_with_no_terminal(browser, tmp_path):
    with hosting(tmp_path) as app:
        laptop = Laptop(browser, app)
        laptop.start(["Zoé", "Max"])
        laptop.press("bar.home")
        laptop.press("home.end")
        laptop.press("home.end_yes")
        app.wait(lambda state: state["game"] is None)
        laptop.press("settings.title")
        goodbye = laptop.screen.words("settings.stopped")  # `words` needs the bar, which goes with the host
        laptop.press("settings.stop")
        laptop.screen.sees(goodbye)
        assert laptop.page.evaluate(UNTIL_THE_HOST_IS_GONE)


def test_nothing_moves_for_someone_who_asks_for_less_motion(browser, tmp_path):
    animated = "[...document.querySelectorAll('*')].filter((e) => getComputedStyle(e).animationName != 'none').length"
    with hosting(tmp_path) as app:
        laptop = Laptop(browser, app, reduced_motion="no-preference")
        laptop.start(["Zoé", "Max"])
        laptop.has_turn("Zoé")
        assert laptop.page.evaluate(animated) > 0
        laptop.page.emulate_media(reduced_motion="reduce")
        assert laptop.page.evaluate(animated) == 0
