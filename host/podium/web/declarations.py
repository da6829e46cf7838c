"""The pages' type declarations. After changing a message, run `python -m podium.web.declarations`."""

import pkgutil
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import get_args, get_type_hints

from podium.games.entry import PAGES
from podium.games.registry import GAMES
from podium.messages import Action, Form, View
from podium.messages.typescript import declarations, union
from podium.session.effects import PageEffect
from podium.setup.context import SetupAction
from podium.web.messages import Failed, Succeeded
from podium.web.speakers import BreakOffEffect, SpeakEffect

_HEADER = "// Written by `python -m podium.web.declarations` from the host's models. Do not edit.\n\n"
_FILE = "protocol.d.ts"


def files() -> dict[Path, str]:
    """What each file must hold: one for the host, one for set-up, and one in each game's folder."""
    host, setup = _models("family", "session", "sim", "web"), _models("setup")
    actions = [model for model in (*host, *setup) if issubclass(model, Action)]
    aliases = {
        "Action": union(actions),
        "Effect": union((*get_args(PageEffect), SpeakEffect, BreakOffEffect)),
        "Reply": Succeeded | Failed,
    }
    setup_actions = [model for model in setup if issubclass(model, SetupAction)]
    texts = {
        PAGES / "lib": declarations(aliases, host),
        PAGES / "setup": declarations({"Action": union(setup_actions)}, setup),
    }
    for entry in GAMES.values():
        game = entry.rules()
        own = {"View": game.view_model, "Form": game.form, "Action": union([*game.actions])}
        texts[entry.page] = declarations(
            own | ({"Offer": get_type_hints(entry.offer())["return"]} if entry.offer else {})
        )
    return {folder / _FILE: _HEADER + text for folder, text in texts.items()}


def _models(*packages: str) -> list[type]:
    """Every message that these packages define, so that a new one needs listing nowhere."""
    return sorted({model for package in packages for model in _defined_in(package)}, key=lambda model: model.__name__)


def _defined_in(package: str) -> Iterator[type]:
    for found in pkgutil.iter_modules(import_module(f"podium.{package}").__path__, f"podium.{package}."):
        for name, model in vars(import_module(found.name)).items():
            public = isinstance(model, type) and model.__module__ == found.name and not name.startswith("_")
            if public and issubclass(model, View | Form) and model.model_fields:
                yield model


if __name__ == "__main__":
    for path, text in files().items():
        path.write_text(text, encoding="utf-8", newline="\n")
