"""`salvo unit`: record sheets."""

from typing import Any

import click

from salvo.cli import completion
from salvo.cli import options as shared
from salvo.cli.output import finish, report_unreadable, show, show_json
from salvo.formats.files import Unreadable, built_in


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
