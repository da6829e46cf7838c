from podium.sound.clips import FOLDER
from synthesiser import render
from synthesiser.scores import SCORES

for name in SCORES:
    (FOLDER / f"{name}.wav").write_bytes(render(name))
