"""`salvo mmcams`: one attack under the BattleTech house rule."""

from collections.abc import Callable
from typing import Any

import click

from salvo.cli import completion
from salvo.cli import options as shared
from salvo.cli.options import flag, number, together
from salvo.cli.output import RollAsker, show, show_json, show_odds, show_result
from salvo.cli.situation import situation_options
from salvo.core.table import parse_rolls
from salvo.referee.battletech.attack import MmcamsAttack
from salvo.reports.text import table

_attack_options: Callable[[Any], Any] = together(
    click.argument("flights", nargs=-1, shell_complete=completion.launchers),
    shared.unit_option("--attacker", "A .mtf file, or a built-in mech."),
    shared.unit_option("--target", "A .mtf file, or a built-in mech."),
    flag("--ams", "The target has an AMS with ammunition for every flight."),
    flag("--clan-ams", "As --ams, with a Clan AMS."),
    flag("--ams-off", "The target has switched its own AMS off."),
    flag("--artemis", "The launchers have Artemis, and rounds for it."),
    flag("--thunder", "Fire Thunder rounds at a hex."),
    number("--locks", "Stop each Streak after this many locks."),
    flag("--standard", "Play the same launchers by standard BattleTech."),
    situation_options,
    shared.load_option,
    click.option("--ammo", multiple=True, metavar="NAME=N,N", help="Rounds left in each bin."),
    click.option("--target-ammo", multiple=True, metavar="NAME=N,N", help="The same, for it."),
    shared.rules_options,
)


def _attack(options: dict[str, Any]) -> MmcamsAttack:
    if options["to_hit"] is None and options["range"] is None:
        raise click.UsageError("Give --to-hit, or --range to have it worked out.")
    if not options["flights"] and options["attacker"] is None:
        raise click.UsageError("Name a launcher to fire, such as LRM-20, or give --attacker.")
    for name in ("ammo", "target_ammo"):
        bins = shared.pairs(options[name], "LRM-15=1,8")
        options[name] = {key: shared.numbers(text, "A bin's rounds") for key, text in bins.items()}
    options["load"] = shared.loads(options["load"])
    return MmcamsAttack(rules=shared.take_rules(options), **options)


@click.group()
def mmcams() -> None:
    """BattleTech with one big missile per tube."""


@mmcams.command()
@_attack_options
@shared.dice_options
@shared.seed_option
@shared.json_option
def fire(roll: list[str], ask: bool, seed: int | None, as_json: bool, **options: Any) -> None:
    """Resolve an attack, with every roll explained.

    A flight is a launcher, with :N to fire fewer than all its tubes. Roll purposes: ams,
    ams-ammo, to-hit, damage, location, critical, half, slot, case, consciousness, plasma,
    scatter-direction and scatter-distance.

    \b
      salvo mmcams fire LRM-20 SRM-6:2 --to-hit 8 --ams
      salvo mmcams fire --attacker Ballista --target Bulwark --range 10
    """
    attack = _attack(options)
    result = attack.fire(seed=seed, rolls=parse_rolls(roll), ask=RollAsker() if ask else None)
    show_result(result, as_json)


@mmcams.command()
@_attack_options
@shared.odds_options
def odds(exact: bool, as_json: bool, as_csv: bool, **options: Any) -> None:
    """Give the exact odds of an attack, described as for fire."""
    show_odds(_attack(options).odds(), exact, as_json, as_csv)


@mmcams.command()
@_attack_options
@number("--sinks", "The heat shed in a turn: the attacker's own, or else 10.")
@flag("--all-weapons", "Weigh the attacker's other weapons too.")
@shared.json_option
def advise(sinks: int | None, all_weapons: bool, as_json: bool, **options: Any) -> None:
    """Say what to fire: the best expected damage at each level of heat.

    \b
      salvo mmcams advise LRM-20 LRM-10 --to-hit 7 --sinks 16
      salvo mmcams advise --attacker Ballista --target Bulwark --range 10 --heat 4
    """
    show_result(_attack(options).advise(sinks=sinks, all_weapons=all_weapons), as_json)


@mmcams.command()
@shared.rules_options
@shared.json_option
def launchers(as_json: bool, **options: Any) -> None:
    """List the launchers."""
    from salvo.reports.handout import launcher_rows

    rows = launcher_rows(shared.take_rules(options))
    if as_json:
        show_json(rows)
        return
    heads = ("Launcher", "Max", "Heat", "Tubes", "Min", "Ranges", "Slots", "Tons", "Per ton")
    show(table([(*heads, "C-bills", "Ammo"), *map(_launcher_row, rows)]))
    show("\nMax damage and heat are per missile, and ammo is C-bills a ton. * Salvo's extension.")


def _launcher_row(row: dict[str, Any]) -> tuple[object, ...]:
    return (
        row["name"] + ("*" if row["extension"] else ""),
        *(row[key] for key in ("max_damage", "heat", "tubes")),
        row["minimum_range"] or "",
        "/".join(map(str, row["ranges"])),
        row["slots"] or "",
        f"{row['tons']:g}",
        row["missiles_per_ton"],
        *("" if row[key] is None else f"{row[key]:,}" for key in ("cost", "ammo_cost")),
    )
