"""The subcommands. Each is a module here, imported only when it is used, so that starting is quick."""

import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from podium import __version__

COMMANDS = (
    "play",
    "replay",
    "score",
    "cards",
    "doctor",
    "say",
    "flash",
    "broker",
    "record",
    "watch",
    "launcher",
    "service",
)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"podium {__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Referee Chapito and Body Party, on sensing podiums or simulated ones."""


def build_app(names: Sequence[str] = COMMANDS) -> typer.Typer:
    """A module offers either a function `command` or, for a group, a Typer `app`."""
    app = typer.Typer(
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["--help", "-h"]},
    )
    app.callback()(_root)
    for name in names:
        module = import_module(f"podium.cli.{name}")
        if hasattr(module, "app"):
            app.add_typer(module.app, name=name)
        else:  # left to itself, Typer cuts a long summary short
            app.command(name, short_help=module.command.__doc__)(module.command)
    return app


def run(args: list[str]) -> int:
    """Returns the exit status."""
    try:
        return int(build_app(_needed(args))(args, prog_name="podium", standalone_mode=False) or 0)
    except typer.Abort:  # Ctrl-C or Ctrl-D at a prompt
        raise KeyboardInterrupt from None
    except typer.TyperException as error:
        print(_usage_message(error), file=sys.stderr)
        return error.exit_code


def _needed(args: list[str]) -> Sequence[str]:
    if args == ["--version"]:
        return ()
    return args[:1] if args and args[0] in COMMANDS else COMMANDS


def _usage_message(error: typer.TyperException) -> str:
    message = error.format_message()
    if message.startswith("Usage:"):  # nothing was asked for, and this is the help
        return message
    context = getattr(error, "ctx", None)
    sentence = message.replace("Value error, ", "").rstrip(".")
    return f"podium: {sentence} (see `{context.command_path if context else 'podium'} --help`)"
