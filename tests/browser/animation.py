"""The README's animation: a move, a Photo! call and a fall, played in the real dashboard on simulated podiums."""

import io
from pathlib import Path

from PIL import Image
from playwright.sync_api import Locator, Page

from tests.browser.chapito import Laptop

WINDOW = {"width": 1120, "height": 680}
WIDTH_PX = 896
FRAME_MS = 80
MOST_BYTES = 1_500_000

_ADVANCE = """(ms) => document.getAnimations().forEach((animation) => {
    const endless = animation.effect.getComputedTiming().endTime === Infinity;
    if (!endless) animation.currentTime += ms;
})"""


class Film:
    """The page's animations stand still between frames, so that a slow machine makes the same film as a fast one."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._frames: list[Image.Image] = []
        self._lengths_ms: list[int] = []
        page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})

    def roll(self, length_ms: int) -> None:
        for _ in range(length_ms // FRAME_MS):
            self._shoot(FRAME_MS, advance_ms=FRAME_MS)

    def hold(self, length_ms: int) -> None:
        self._shoot(length_ms, advance_ms=length_ms)

    def save(self, path: Path) -> None:
        """All frames share one palette, so that each stores only the pixels that changed."""
        sheet = Image.new("RGB", (WIDTH_PX, self._frames[0].height * len(self._frames)))
        for index, frame in enumerate(self._frames):
            sheet.paste(frame, (0, frame.height * index))
        palette = sheet.quantize(255, Image.Quantize.FASTOCTREE)
        first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in self._frames)
        first.save(path, save_all=True, append_images=rest, duration=self._lengths_ms, loop=0, optimize=True)
        assert path.stat().st_size < MOST_BYTES, f"{path} is too heavy for the README"

    def _shoot(self, length_ms: int, advance_ms: int) -> None:
        self._page.evaluate(_ADVANCE, advance_ms)
        shot = Image.open(io.BytesIO(self._page.screenshot())).convert("RGB")
        self._frames.append(shot.resize((WIDTH_PX, shot.height * WIDTH_PX // shot.width), Image.Resampling.LANCZOS))
        self._lengths_ms.append(length_ms)


def _centre(target: Locator) -> tuple[float, float]:
    box = target.bounding_box()
    assert box
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def _film_a_move(laptop: Laptop, film: Film, block: str, podium: str) -> None:
    mouse, steps = laptop.page.mouse, 10
    from_x, from_y = _centre(laptop.block(block))
    to_x, to_y = _centre(laptop.page.locator(f"[data-podium={podium}]"))
    mouse.move(from_x, from_y)
    mouse.down()
    for step in range(1, steps + 1):
        mouse.move(from_x + (to_x - from_x) * step / steps, from_y + (to_y - 70 - from_y) * step / steps)
        film.roll(FRAME_MS)
    mouse.up()
    laptop.has_let_go()
    laptop.settled()
    film.roll(240)
    film.hold(900)


def _film_a_call(laptop: Laptop, film: Film, name: str, card_id: str) -> None:
    laptop.freeze()
    film.hold(900)
    laptop.page.locator("dialog").get_by_role("button", name=name, exact=True).click()
    laptop.press("photo.look")
    card = laptop.page.locator(f'dialog .hand [data-card="{card_id}"]')
    card.wait_for()
    film.hold(1100)
    card.click()
    laptop.screen.sees(f"Bravo, {name}!")
    film.roll(240)
    film.hold(1700)
    laptop.unfreeze()
    laptop.screen.end_flashes()
    laptop.app.pass_time(3000)
    film.hold(900)


def _film_a_fall(laptop: Laptop, film: Film, podium: str) -> None:
    laptop.press("sim.topple_podium", podium=podium)
    laptop.screen.sees("Bad luck")
    film.roll(640)
    film.hold(2000)


def make_animation(laptop: Laptop, path: Path) -> None:
    """Zoé completes one of her cards and calls it. Then Max topples the stack."""
    laptop.start(["Zoé", "Max"])
    laptop.app.act("game", "peek", seat=0)
    state = laptop.app.state()
    card = max(state["game"]["view"]["players"][0]["hand"], key=lambda card: len(card["characters"]))
    podium = card["podium"] or "yellow"
    others = [block for block in state["sim"]["spare"] if block not in card["characters"]]
    left, right = (name for name in state["sim"]["stacks"] if name != podium)
    *below, top = card["characters"]
    laptop.stack_up(others[:2], left)
    laptop.stack_up(others[2 : 6 - len(below)], right)  # six moves in all, so that the turn is Zoé's again
    laptop.stack_up(below, podium)
    laptop.page.wait_for_timeout(4000)  # for the opening caption to have been read

    film = Film(laptop.page)
    film.hold(800)
    _film_a_move(laptop, film, top, podium)
    _film_a_call(laptop, film, "Zoé", card["id"])
    _film_a_fall(laptop, film, podium)
    film.save(path)
