"""The referee says why, and says when it cannot tell."""

import gzip
import json

from playwright.sync_api import expect

from tests.app.bench import break_cell
from tests.browser.chapito import Laptop, hosting


def test_a_question_and_a_penalty_are_explained_and_a_fault_is_named(browser, tmp_path):
    with hosting(tmp_path) as app:
        laptop = Laptop(browser, app)
        screen = laptop.screen
        laptop.start(["Zoé", "Max"])
        laptop.stack_up(("elephant", "seal"))
        laptop.block("seal").click()
        app.wait(lambda state: state["table"]["question"])
        laptop.press("why.button")
        expect(laptop.page.locator(".why-row polyline")).to_have_count(3)
        laptop.press("close")
        screen.fits("question", ".asides .button", sizes=("laptop", "tablet"))
        laptop.page.locator("[data-podium=red] .landing").click()
        laptop.settled("red=elephant,seal")

        app.act("sim", "topple", podium="red")
        app.wait(lambda state: state["game"]["view"]["penalty"] and not state["sim"]["busy"])
        screen.fits("penalty", ".fall-news .button", sizes=("laptop",))
        laptop.press("why.button")
        screen.sees("slid off the red podium")
        expect(laptop.page.locator(".why-row polyline")).to_have_count(3)
        screen.audit("why")
        with laptop.page.expect_download() as saving:
            laptop.page.get_by_role("link", name="Save a report").click()
        report = gzip.decompress(saving.value.path().read_bytes()).decode()
        assert (json.loads(report.splitlines()[0])["format"], "Max" in report) == ("podium-report", False)
        laptop.press("close")

        break_cell(app.host.session.sensors.simulator.table, "yellow", "cell_unplugged")
        app.wait(lambda state: state["table"]["faults"])
        screen.sees("The yellow podium cannot weigh")
        laptop.sees("fault.floating")
        screen.audit("fault")
