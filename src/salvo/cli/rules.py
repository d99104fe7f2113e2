"""`salvo rules`: the settings in force."""

from typing import Any

import click

from salvo.cli import options as shared
from salvo.cli.output import show_file, show_json
from salvo.formats.rules import default_text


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
