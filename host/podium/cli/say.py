"""`podium say`."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from podium.cli.play import DataDir
from podium.sound import Mixer
from podium.sound.clips import wav_from_pcm
from podium.storage import data_folder, write_atomically
from podium.storage.folder import folder_path
from podium.text.catalogue import ENGLISH, languages, translate
from podium.text.errors import PodiumError
from podium.voice.choices import StoredVoiceChoices
from podium.voice.rendering import sentences, spoken
from podium.voice.voices import DOWNLOADS, FOLDER, VoiceError, find_voices, how_to_get_one

MAX_LETTERS = 1000


def command(
    text: Annotated[str | None, Argument(metavar="TEXT", help="What to say.", show_default=False)] = None,
    lang: Annotated[
        str | None, Option(metavar="CODE", help="The language, en or fr. The default is the ringmaster's.")
    ] = None,
    out: Annotated[Path | None, Option(metavar="FILE.wav", help="Write the speech here, and play nothing.")] = None,
    get_voice: Annotated[
        bool, Option("--get-voice", help="First download a natural voice for this language. It needs the internet.")
    ] = False,
    data_dir: DataDir = None,
) -> None:
    """Say something in the host's own voice, or get it a voice."""
    language = (lang or StoredVoiceChoices(folder_path(data_dir)).language).lower()
    if language not in languages():
        raise BadParameter(f"{lang!r} is not one of {', '.join(languages())}", param_hint="--lang")
    if text is None and not get_voice:
        raise BadParameter("give the words to say, in quotes", param_hint="TEXT")
    words = translate(language, "voice.sample") if text is None else text
    if len(words) > MAX_LETTERS:
        raise BadParameter(f"it has {len(words):,} characters, and the most is {MAX_LETTERS:,}", param_hint="TEXT")
    if not sentences(words):
        raise BadParameter(f"{words!r} has no word to say", param_hint="TEXT")
    if out and (out.is_dir() or not out.parent.is_dir()):
        problem = f"{out} is a folder" if out.is_dir() else f"there is no folder {out.parent}"
        raise BadParameter(problem, param_hint="--out")
    if get_voice:
        _get_voice(data_folder(data_dir), language)
    if text is None and out is None:
        return
    pcm = _rendered(words, folder_path(data_dir) / FOLDER, language)
    if out:
        write_atomically(out, wav_from_pcm(pcm), private=False)
    else:
        _play(pcm)


def _get_voice(folder: Path, language: str) -> None:
    from rich.console import Console
    from rich.progress import Progress

    from podium.voice.fetching import VoiceFetch

    voice = next((each for each in find_voices(folder / FOLDER, language) if each.is_fetched), None)
    try:
        works = voice and spoken(translate(language, "voice.sample"), voice, folder / FOLDER)
    except VoiceError:
        works = None
    if not (voice and works):
        fetch = VoiceFetch(folder / FOLDER, language)
        with ThreadPoolExecutor() as pool, Progress(console=Console(file=sys.stderr), transient=True) as progress:
            bar, result = progress.add_task(""), pool.submit(fetch.run)
            try:
                while wait([result], timeout=0.1).not_done:
                    stage = translate(ENGLISH, f"voice.stage_{fetch.stage}")
                    progress.update(bar, description=stage, completed=100 * (fetch.share or 0))
            finally:
                fetch.cancel()
        voice = result.result()
    print(f"The host has the voice {voice.name}. {translate(ENGLISH, DOWNLOADS[language].licence)}")
    StoredVoiceChoices(folder).follow_language(language)


def _rendered(text: str, folder: Path, language: str) -> bytes:
    """A voice that fails gives way to the next, as it does in play."""
    failure = PodiumError(f"the host has no voice for --lang {language}: {how_to_get_one(language)}")
    for voice in find_voices(folder, language):
        try:
            return spoken(text, voice, folder)
        except VoiceError as error:
            failure = PodiumError(f"{error}; {how_to_get_one(language)}")
    raise failure


def _play(pcm: bytes) -> None:
    with Mixer(notify=lambda _: None) as mixer:
        if not mixer.available:
            raise PodiumError("no audio device was found: plug in a speaker, or write a file with --out FILE.wav")
        mixer.speak(pcm)
        while mixer.speaking:
            time.sleep(0.05)
