"""The process that renders speech, so that neither its work nor its memory is the host's.

    python -m podium.voice.worker ENGINE SOURCE PIPER_FOLDER

Each line of input is a sentence. Each answer is a length of four bytes, then that much PCM in the mixer's format and at
its loudness. A negative length announces the text of an error instead, after which the process ends.
"""

import io
import json
import os
import signal
import subprocess
import sys
import wave
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

from podium.sound.clips import RATE_HZ, from_pcm, pcm_of, to_wav
from podium.sound.loudness import SILENT_LUFS, levelled, loudness_lufs

_ESPEAK_WORDS_A_MINUTE = 160
_PIPER_SLOWER = 1.12  # than its own pace, for children in a noisy room
_ONSET = 0.01  # of full scale
_BEFORE_ONSET = RATE_HZ * 40 // 1000  # samples that are kept: a first consonant begins very softly

Engine = Callable[[str], bytes]  # from a sentence to a WAV file


def _piper(model: str) -> Engine:
    import onnxruntime
    from piper import PiperConfig, PiperVoice, SynthesisConfig

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = max(1, min(3, (os.cpu_count() or 1) - 1))  # a core is left for the referee
    options.enable_cpu_mem_arena = False  # it would keep the memory of the longest sentence for good
    config = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
    voice = PiperVoice(onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"]), config)
    pace = SynthesisConfig(length_scale=config.length_scale * _PIPER_SLOWER)

    def render(sentence: str) -> bytes:
        out = io.BytesIO()
        with wave.open(out, "wb") as wav:
            wav.setparams((1, 2, config.sample_rate, 0, "NONE", ""))
            for chunk in voice.synthesize(sentence, pace):
                wav.writeframes(chunk.audio_int16_bytes)
        return out.getvalue()

    return render


def _espeak(language: str) -> Engine:
    command = ["espeak-ng", "-v", language, "-s", str(_ESPEAK_WORDS_A_MINUTE), "-b", "1", "--stdin", "--stdout"]

    def render(sentence: str) -> bytes:
        streamed = subprocess.run(command, input=sentence.encode(), capture_output=True, check=True).stdout
        out = io.BytesIO()
        with wave.open(io.BytesIO(streamed)) as source, wave.open(out, "wb") as wav:  # a stream's header has no length
            wav.setparams(source.getparams()._replace(nframes=0))
            wav.writeframes(source.readframes(len(streamed)))
        return out.getvalue()

    return render


def _finished(pcm: bytes) -> bytes:
    samples = from_pcm(pcm)
    if not samples or loudness_lufs(samples) < SILENT_LUFS:
        return b""
    onset = next((index for index, sample in enumerate(samples) if abs(sample) >= _ONSET), 0)
    return pcm_of(to_wav(levelled(([0.0] * _BEFORE_ONSET + samples)[onset:])))


def _serve(engine_name: str, source: str, answers: BinaryIO) -> None:
    from podium.sound.device import Device

    engine, resampler = _piper(source) if engine_name == "piper" else _espeak(source), Device()
    for line in sys.stdin.buffer:
        wav = engine(line.decode().strip())
        pcm = _finished(resampler.decode(wav)) if pcm_of(wav) else b""
        answers.write(len(pcm).to_bytes(4, signed=True) + pcm)
        answers.flush()


def main(engine_name: str, source: str, piper_folder: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the host, whose end closes our input
    if sys.platform != "win32":
        os.nice(5)
    os.environ |= {"SDL_AUDIODRIVER": "dummy", "ORT_DISABLE_TELEMETRY": "1"}
    sys.path.insert(0, piper_folder)
    with os.fdopen(os.dup(1), "wb") as answers:
        os.dup2(2, 1)  # whatever a library prints must not pass for an answer
        try:
            _serve(engine_name, source, answers)
        except Exception as error:
            cause = (str(error).strip().splitlines() or [type(error).__name__])[0].encode()
            answers.write((-len(cause)).to_bytes(4, signed=True) + cause)


if __name__ == "__main__":
    main(*sys.argv[1:])
