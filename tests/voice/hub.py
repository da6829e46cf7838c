"""Hugging Face as a server on loopback, and a stand-in for Piper that hums."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

from podium.voice.voices import FOLDER, piper_folder

CONFIG = b'{"espeak": {"voice": "en-us"}}'
MODEL = b"model" * 100_000
_ONNXRUNTIME = """
from types import SimpleNamespace as SessionOptions
def disable_telemetry_events(): pass
def InferenceSession(model, options, providers):
    if open(model, "rb").read() != b"model" * 100_000:
        raise ValueError("not a model")
"""
_PIPER = """
from types import SimpleNamespace
SynthesisConfig = SimpleNamespace
class PiperConfig:
    from_dict = lambda config: SimpleNamespace(sample_rate=22050, length_scale=1)
class PiperVoice:
    def __init__(self, session, config): pass
    def synthesize(self, text, pace):
        yield SimpleNamespace(audio_int16_bytes=(b"\\0\\x20" * 25 + b"\\0\\xe0" * 25) * 100)
"""


def stand_in_for_piper(data_folder):
    """Returns the voices' folder."""
    engine = piper_folder(data_folder / FOLDER)
    engine.mkdir(parents=True)
    (engine / "onnxruntime.py").write_text(_ONNXRUNTIME)
    (engine / "piper.py").write_text(_PIPER)
    return engine.parent


class _Files(BaseHTTPRequestHandler):
    def do_GET(self):
        is_model = self.path.endswith(".onnx")
        trouble = self.server.trouble if is_model else None
        body = b"<html>Sign in to the Wi-Fi" if trouble == "portal" else MODEL if is_model else CONFIG
        self.send_response(404 if trouble == "missing" else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2])
        if is_model:
            self.server.goes_on.wait()
        if trouble != "cut":
            self.wfile.write(body[len(body) // 2 :])

    def log_message(self, *args):
        pass


@contextmanager
def serving_voices(monkeypatch):
    """The server's `trouble` is "cut", "missing" or "portal". A model stops half way while `goes_on` is clear."""
    with HTTPServer(("127.0.0.1", 0), _Files) as server:
        server.trouble, server.goes_on = None, threading.Event()
        server.goes_on.set()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.goes_on.set()
            server.shutdown()
