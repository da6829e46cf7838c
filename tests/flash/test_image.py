"""`podium flash --image` with the real esptool, against a stand-in for the chip's ROM."""

import io

import pytest
from rich.console import Console

from podium.flash import FlashError, image, job
from podium.flash.choices import FlashChoices
from podium.flash.repl import NoPrompt

Rom = pytest.importorskip("tests.flash.rom", reason="needs a pty", exc_type=ImportError).Rom


def test_an_image_that_fails_part_way_is_written_again_slowly(write_image):
    rom, path = Rom(best_baud=115_200), write_image()
    with rom.plugged_in() as port:
        image.write_image(port, path)
    assert rom.bauds == [460_800, 115_200]
    assert rom.written[0x1000].startswith(path.read_bytes())


def test_a_board_that_does_not_answer_gets_the_button_and_the_drivers_named(write_image, tmp_path):
    with pytest.raises(FlashError, match=r"BOOT button.*Windows and macOS.*CP210x.*CH340"):
        image.write_image(str(tmp_path / "no-port"), write_image())


@pytest.mark.parametrize(
    ("chip", "with_image", "error", "words"),
    [
        ("ESP32-S3", True, FlashError, "is an ESP32-S3: only the classic ESP32"),
        ("ESP32-C3", False, FlashError, "is an ESP32-C3: only the classic ESP32"),
        ("ESP32", False, NoPrompt, "give it with --image"),
    ],
)
def test_only_a_classic_blank_board_is_sent_for_an_image(
    chip, with_image, error, words, write_image, tmp_path, monkeypatch, capfd
):
    monkeypatch.setattr(job, "compile_firmware", lambda folder: folder)
    rom = Rom(chip)
    with rom.plugged_in() as port, pytest.raises(error, match=words):
        flashing = job.FlashJob(port, tmp_path, FlashChoices({}), Console(file=io.StringIO()), patience_s=0)
        flashing.run(write_image() if with_image else None)
    assert (rom.written, capfd.readouterr()) == ({}, ("", ""))
