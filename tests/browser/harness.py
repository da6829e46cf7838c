"""Chromium on the real pages. Use the `browser` fixture's `open`, which fails the test on any console error.

def test_home(browser, tmp_path):
    with running(tmp_path) as app:
        screen = browser.open(app.url, language="fr")
        screen.button("En piste").click()
        screen.audit("game")
"""

import os
import re
import shutil
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.tools import need

SIZES = {
    "laptop": {"width": 1366, "height": 768},
    "tablet": {"width": 768, "height": 1024},
    "phone": {"width": 390, "height": 844},
    "sideways": {"width": 844, "height": 390},
    "low": {"width": 1024, "height": 600},
}
LOCALES = {"en": "en-GB", "fr": "fr-FR"}
PATIENCE_MS = int(os.environ.get("PODIUM_PATIENCE_MS", 60_000))
SCREENSHOTS = os.environ.get("PODIUM_SCREENSHOTS")  # a folder, if every audited screen is to be photographed

# What Chromium itself logs of a refusal or of a stopped host, which tests cause on purpose.
_NETWORK_NOISE = re.compile(r"WebSocket connection to .* failed|status of 4(00|03|09|13|15|22|29)|ERR_CONNECTION_")

expect.set_options(timeout=PATIENCE_MS)


def launch(playwright):
    # Chromium would draw an address bar's pop-ups for every screen, which costs a second each. This switch replaces
    # Playwright's own, so the second line repeats what matters of that.
    unwanted = (
        "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,"
        "PaintHolding,HttpsUpgrades,MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,PreconnectToSearch"
    )
    program = shutil.which("chromium-headless-shell") or need("chromium")  # the shell takes a seventh less time
    return playwright.chromium.launch(executable_path=program, args=[f"--disable-features={unwanted}"])


class Browser:
    """Each screen that it opens has storage of its own, as another device would."""

    def __init__(self, chromium):
        self._chromium = chromium
        self.screens = []

    def open(self, url, size="laptop", language="en", script=None, **context_options):
        options = {"viewport": SIZES[size], "locale": LOCALES[language], "reduced_motion": "reduce"}
        context = self._chromium.new_context(**options | context_options)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(_HOLD_FLASHES + _DECLINE_A_VOICE + (script or ""))
        screen = Screen(context.new_page(), language)
        self.screens.append(screen)
        screen.page.goto(url)
        assert screen.errors == []
        screen.page.locator("header.bar").wait_for()
        return screen

    def close(self):
        for screen in self.screens:
            screen.page.context.close()


class Screen:
    def __init__(self, page, language):
        self.page = page
        self.language = language
        self.also_in = ()  # other languages, for `audit` and `fits` to look at
        self.errors = []  # a missing translation is one
        self.received = []  # every WebSocket message, as text
        page.on("console", self._logged)
        page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))
        page.on("websocket", lambda socket: socket.on("framereceived", lambda text: self.received.append(text)))

    def _logged(self, message):
        if message.type == "error" and not _NETWORK_NOISE.search(message.text):
            self.errors.append(f"{message.text} ({message.location['url']})")

    def _front(self):
        """The open dialog, or else the page."""
        return self.page.locator("dialog[open], #root:not(:has(dialog[open]))").last

    def button(self, name, exact=False):
        return self._front().get_by_role("button", name=name, exact=exact)

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def words(self, key, **params):
        """The page's own translation."""
        self.page.locator("header.bar").wait_for(state="attached")  # after a reload, the words come before it
        return self.page.evaluate("async (args) => (await import('/static/lib/i18n.js')).t(...args)", [key, params])

    def audit(self, name, sizes=("laptop", "phone")):
        """At each size: axe finds nothing serious, nothing spills sideways, and nothing has been logged."""
        for look, language in self._looks(name, sizes):
            if language == self.language:  # axe is slow, and cannot read
                assert self._violations() == [], look
            assert self.page.evaluate(_SPILL_PX) <= 0, f"{look} spills sideways"
        assert self.errors == []

    def fits(self, name, selector, sizes=("laptop", "tablet", "phone", "sideways")):
        """At each size, with no scrolling, all of these lie on the screen and under nothing else."""
        for look, _ in self._looks(name, sizes):
            self.page.evaluate("scrollTo(0, 0)")
            controls = self.page.locator(selector).filter(visible=True)
            assert controls.count() > 0
            lost = controls.evaluate_all(_OUT_OF_REACH)
            assert not lost, f"{look}: {lost}"

    def end_flashes(self):
        """As if their few seconds had passed."""
        self.page.evaluate("flashes.splice(0).forEach((end) => end())")

    def _looks(self, name, sizes):
        before = self.page.viewport_size
        for size in sizes:
            self.page.set_viewport_size(SIZES[size])
            for language in (*self.also_in, self.language):
                if self.also_in:
                    self.page.evaluate(_SWITCH_LANGUAGE, language)
                look = f"{name}-{size}-{language}"
                if SCREENSHOTS:
                    self.page.screenshot(path=Path(SCREENSHOTS) / f"{look}.png")
                yield look, language
        self.page.set_viewport_size(before)

    def _violations(self):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(Axe().axe_script)
        return self.page.evaluate(_SERIOUS_VIOLATIONS)


# A verdict or a refusal that is flashed for a few seconds stays, so that a slow machine cannot miss it.
_HOLD_FLASHES = """{
    window.flashes = [];
    const later = setTimeout;
    const isFlash = () => /at (flash|\\w+\\.toast) /.test(new Error().stack);
    window.setTimeout = (end, ...rest) => (isFlash() ? -flashes.push(end) : later(end, ...rest));
}"""

_DECLINE_A_VOICE = 'try { localStorage["podium.1.no_voice_offer"] = true; } catch {}'  # a blank page has no storage

_SWITCH_LANGUAGE = """async (code) => {
    (await import("/static/lib/i18n.js")).setLanguage(code);
    (await import("/static/lib/dom.js")).redraw();
}"""

_SPILL_PX = """() => Math.max(...[document.documentElement, ...document.querySelectorAll(".dialog-body")]
    .map((box) => box.scrollWidth - box.clientWidth))"""

_OUT_OF_REACH = """(controls) => controls.filter((control) => {
    const { left, top, right, bottom } = control.getBoundingClientRect();
    const onScreen = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
    return !onScreen || !control.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
}).map((control) => control.ariaLabel ?? control.textContent)"""

# A rule's findings all have the rule's own impact, so the mild rules, which take a third of the time, need not run.
_SERIOUS_VIOLATIONS = """async () => {
    const mild = axe._audit.rules.filter(({ impact }) => ["minor", "moderate"].includes(impact));
    const rules = Object.fromEntries(mild.map(({ id }) => [id, { enabled: false }]));
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false, rules });
    return violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}"""
