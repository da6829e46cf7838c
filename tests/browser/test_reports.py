"""One tap says what really happened, and the settings hand over the report."""

import zipfile

from playwright.sync_api import expect

from tests.browser.chapito import Laptop, hosting


def test_a_cancelled_penalty_is_asked_about_and_its_report_can_be_taken_away(browser, tmp_path):
    with hosting(tmp_path) as app:
        laptop = Laptop(browser, app)
        screen = laptop.screen
        laptop.start(["Zoé", "Max"])
        laptop.stack_up(("elephant", "seal"))
        app.act("sim", "topple", podium="red")
        app.wait(lambda state: state["game"]["view"]["penalty"] and not state["sim"]["busy"])
        app.act("game", "cancel_penalty")
        screen.fits("what-happened", ".bar .button, .ring-controls button")
        laptop.press("reports.let_off")
        expect(laptop.page.get_by_text("What really happened?")).to_have_count(0)

        laptop.page.evaluate("location.hash = 'settings'")
        app.wait(lambda state: state["reports"]["count"])
        screen.sees("1 report is in")
        with laptop.page.expect_download() as saving:
            laptop.page.get_by_role("link", name="Download the reports").click()
        (name,) = zipfile.ZipFile(saving.value.path()).namelist()
        assert name.endswith("-let_off.jsonl.gz")
        screen.audit("reports")
        laptop.press("reports.delete")
        screen.sees("They cannot be brought back.")
        laptop.press("reports.delete")
        app.wait(lambda state: not state["reports"]["count"])
        laptop.sees("reports.none")
