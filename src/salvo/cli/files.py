"""`salvo unit` and `salvo rules`: what is in the files that Salvo reads."""

from typing import Any

import click

from salvo.cli import completion
from salvo.cli import options as shared
from salvo.cli.output import show, show_file, show_json
from salvo.core.words import count
from salvo.formats.files import Unreadable, built_in
from salvo.formats.rules import default_text


@click.command()
@click.argument("paths", nargs=-1, shell_complete=completion.units)
@shared.flag("--standard", "Leave the launchers as standard BattleTech has them.")
@shared.load_option
@shared.flag("--full", "With --json, give everything on the sheet.")
@shared.rules_options
@shared.json_option
def unit(
    paths: list[str], standard: bool, load: list[str], full: bool, as_json: bool, **options: Any
) -> None:
    """Print record sheets, from files, folders or zip archives.

    With no path, list the built-in units.
    """
    from salvo.referee.units import load_units

    skipped: list[str] = []
    failed = False
    rules = shared.take_rules(options)
    wanted = paths or list(built_in("units"))
    for sheet in load_units(
        wanted, rules, standard=standard, load=shared.loads(load), skipped=skipped
    ):
        if isinstance(sheet, Unreadable):
            failed = True
            report_unreadable(sheet.file, sheet.error, as_json)
        elif as_json:
            show_json(sheet.to_dict() if full else sheet.summary())
        else:
            show(f"{sheet.text()}\n" if paths else sheet.text().partition("\n")[0])
    finish(skipped, failed)


def report_unreadable(file: str, error: str, as_json: bool) -> None:
    if as_json:
        show_json({"file": file, "error": error})
    else:
        show(f"Error: {error}", err=True)


def finish(skipped: list[str], failed: bool) -> None:
    if skipped:
        show(
            f"Passed over {count(len(skipped), 'file')} of other kinds, like {skipped[0]}.",
            err=True,
        )
    if failed:
        raise SystemExit(1)


@click.command()
@shared.rules_options
@shared.json_option
def rules(as_json: bool, **options: Any) -> None:
    """Print every setting with its default, as a rules file to edit.

    With --rules or --ruling, check them and print what they change.
    """
    from salvo.formats.toml import toml_text

    changed = options["rules_file"] or options["ruling"]
    in_force = shared.take_rules(options)
    if as_json:
        show_json(in_force.tables)
    elif changed:
        show_file(toml_text(in_force.differences()) or "# The same as the defaults.")
    else:
        show_file(default_text())
