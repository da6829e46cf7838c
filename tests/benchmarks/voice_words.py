"""Whether the host's voice is understood: `python -m tests.benchmarks.voice_words DATA_FOLDER PYTHON [SEED]`.

DATA_FOLDER holds the voice, as for `tests.benchmarks.voice`. PYTHON is that of another environment, which has
`transformers`, `torch` and `scipy`: Whisper listens there to 50 English lines, drawn from the catalogue, with no hint.
A word counts as understood if the transcript has it in its place, after Whisper evens out spelling and numbers.
"""

import json
import subprocess
import sys
import tempfile
from contextlib import closing
from difflib import SequenceMatcher
from pathlib import Path
from random import Random

from podium.games.base import Say
from podium.games.bodyparty.cards import FACES
from podium.games.bodyparty.narration import PartyNarration
from podium.games.narration import Narration, Room
from podium.sound.clips import wav_from_pcm
from podium.tabletop.table import CHARACTERS, PODIUMS
from podium.text.catalogue import BLANK, ENGLISH, catalogues
from podium.text.wording import Wording
from podium.voice.rendering import Renderer, sentences
from podium.voice.voices import FOLDER, find_voices

LINES = 50
RECOGNISER = "openai/whisper-base"
NAMES = ("Emma", "Oliver", "Lucy", "Jack", "Alice", "Ben", "Daisy", "Tom")
_LISTEN = """
import json, sys, scipy.io.wavfile, scipy.signal, transformers
model, lines = json.load(sys.stdin)
recogniser = transformers.pipeline("automatic-speech-recognition", model)
for path, text in lines:
    rate, samples = scipy.io.wavfile.read(path)
    sound = scipy.signal.resample_poly(samples / 32768, 16000, rate).astype("float32")
    heard = recogniser(sound, generate_kwargs={"language": "en", "num_beams": 1})["text"]
    print(json.dumps([recogniser.tokenizer.normalize(each) for each in (text, heard)]), flush=True)
"""


def lines(chance):
    wording, words = Wording(ENGLISH), catalogues()[ENGLISH]
    keys = [key for key in words if key.startswith(("ringmaster.", "bp.say."))]
    for key in chance.sample(keys, LINES):
        one, two = chance.sample(NAMES, 2)
        cast, faces = chance.sample(CHARACTERS, 3), chance.sample(sorted(FACES), 2)
        params = dict.fromkeys(BLANK.findall(json.dumps(words[key])), chance.randint(2, 7))
        params |= {"name": one, "names": [one, two], "team": [one, two], "count": chance.randint(2, 7)}
        if key.startswith("bp."):
            params |= {"teams": [[one, two]], "face": faces[0], "other": faces[1], "faces": faces}
            yield PartyNarration().words(Say(key.removeprefix("bp.say."), params), wording, Room())
        else:
            params |= {"character": cast[0], "other": cast[1], "characters": cast, "podium": chance.choice(PODIUMS)}
            params |= {"podiums": PODIUMS[:2], "yes": "blue", "no": "yellow"}
            yield Narration().words(Say(key, params), wording, Room())


def main(data_folder, python, seed=1):
    voices = Path(data_folder, FOLDER)
    voice = find_voices(voices, ENGLISH)[0]
    with tempfile.TemporaryDirectory() as folder, closing(Renderer(voice, voices)) as renderer:
        spoken = [(f"{folder}/{number}.wav", text) for number, text in enumerate(lines(Random(int(seed))))]
        for path, text in spoken:
            Path(path).write_bytes(wav_from_pcm(b"".join(map(renderer.render, sentences(text)))))
        asked = json.dumps([RECOGNISER, spoken])
        answer = subprocess.run([python, "-c", _LISTEN], input=asked, stdout=subprocess.PIPE, text=True, check=True)
    understood = total = 0
    for said, heard in map(json.loads, answer.stdout.splitlines()):
        shared = sum(run.size for run in SequenceMatcher(None, said.split(), heard.split()).get_matching_blocks())
        understood, total = understood + shared, total + len(said.split())
        if said != heard:
            print(f"  {said}  ->  {heard}")
    print(f"{voice.name}: {RECOGNISER} got {understood} of {total} words ({understood / total:.1%}) in {LINES} lines.")


if __name__ == "__main__":
    main(*sys.argv[1:])
