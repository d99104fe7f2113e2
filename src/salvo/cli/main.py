"""The `salvo` command. Each subcommand's module is imported only when it runs."""

import io
import sys
from contextvars import copy_context
from importlib import import_module
from typing import Any

import click

import salvo
from salvo.core.errors import SalvoError

_COMMANDS = {
    "mmcams": "mmcams",
    "powersuit": "powersuit",
    "game": "game",
    "simulate": "lab",
    "compare": "lab",
    "sweep": "lab",
    "balance": "lab",
    "serve": "serve",
    "unit": "units",
    "map": "maps:map_",
    "rules": "rules",
}


class _Salvo(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module, _, name = _COMMANDS[cmd_name].partition(":")
        command: click.Command = getattr(import_module(f"salvo.cli.{module}"), name or cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")
        try:
            # A context of its own, so that the width of its screen ends with the command.
            return copy_context().run(super().invoke, ctx)
        except SalvoError as error:
            raise click.ClickException(str(error)) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            sys.stdout = io.StringIO()  # what is left in its buffer would fail again at exit
            where = f"{error.filename}: " if error.filename else "Can't write the result: "
            raise click.ClickException(f"{where}{error.strerror}.") from None
        except click.BadParameter as error:
            if isinstance(error, click.MissingParameter):
                raise
            # A refused value exits with 1; 2 is for unknown and missing options.
            raise click.ClickException(error.format_message()) from None


def _show_version(ctx: click.Context, _: click.Parameter, asked: bool) -> None:
    if asked:
        click.echo(
            f"salvo {salvo.__version__} ({'compiled' if salvo.is_compiled() else 'pure Python'})"
        )
        ctx.exit()


@click.group(cls=_Salvo, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help="Show the version, and whether it is compiled.",
)
def main() -> None:
    """Referee, exact odds and battle simulator for two mecha missile rule sets.

    \b
    Try:
      salvo mmcams fire LRM-20 --to-hit 8 --ams
      salvo powersuit odds 6 6 --attack 15 --defence 14
    """
