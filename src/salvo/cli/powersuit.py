"""`salvo powersuit`: one attack in the powersuit game."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from salvo.cli import options as shared
from salvo.cli.options import flag, number, together
from salvo.cli.output import RollAsker, prompt, show, show_json, show_odds, show_result
from salvo.core.table import parse_rolls
from salvo.referee.powersuit.attack import PowersuitAttack

if TYPE_CHECKING:
    from salvo.referee.waiting import Choice

_attack_options: Callable[[Any], Any] = together(
    click.argument("salvos", nargs=-1),
    number("--attack", "The attacker's whole bonus, WA included."),
    number("--skill", "The pilot's bonus alone; the pod's WA is added."),
    click.option("--defence", "--defense", type=int, metavar="N", help="Evasion alone."),
    shared.unit_option("--attacker", "A .toml file, or a built-in unit."),
    shared.unit_option("--target", "A .toml file, or a built-in unit."),
    click.option("--pod", metavar="NAME", help="The attacking pods, by name."),
    number("--kills", "The damage of each missile."),
    number("--range", "The distance in hexes."),
    flag("--indirect", "There is no line of sight."),
    flag("--partial-cover", "The target is in partial cover."),
    number("--modifier", "Anything else, on each attack roll."),
    flag("--on-foot", "The target is a person on foot."),
    flag("--sheltered", "The target is inside a building or behind a forcefield."),
    click.option("--counter-pod", metavar="NAME", help="The pods that counter-missiles come from."),
    click.option("--counter-wa", metavar="N[,N]", help="Their WA, for all or for each pod."),
    click.option("--counter-range", metavar="N[,N]", help="Their range, for all or for each pod."),
    click.option(
        "--gun", "guns", multiple=True, metavar="BONUS:BURST[@SALVO]", help="An antimissile gun."
    ),
    shared.rules_options,
)
_response_options: Callable[[Any], Any] = together(
    flag("--smoke", "The defender launches smoke."),
    click.option(
        "--counter", metavar="N,N", help="Counter-missiles for each salvo; 6+4 pools two."
    ),
    flag("--target-guns", "The target fires its own antimissile guns."),
)


def _attack(options: dict[str, Any]) -> PowersuitAttack:
    options["salvos"] = shared.numbers(" ".join(options["salvos"]), "A salvo")
    if options["attacker"] is None:
        if not options["salvos"]:
            raise click.UsageError("Give the missiles in each salvo, such as 6 6, or --attacker.")
        if options["attack"] is None and options["skill"] is None:
            raise click.UsageError("Give --attack, or --attacker to take it from.")
    if options["defence"] is None and options["target"] is None:
        raise click.UsageError("Give --defence, or --target to take it from.")
    options["counter"] = (options.get("counter") or "").replace(",", " ").split()
    options["counter_wa"] = shared.numbers(options["counter_wa"], "A WA")
    options["counter_range"] = shared.numbers(options["counter_range"], "A range")
    return PowersuitAttack(rules=shared.take_rules(options), **options)


def _choose(choice: Choice) -> str:
    show(choice.refusal or choice.so_far, err=True)
    return prompt(choice.prompt)


@click.group()
def powersuit() -> None:
    """Salvos, interception and Detonation Zones."""


@powersuit.command()
@_attack_options
@_response_options
@shared.dice_options
@shared.seed_option
@shared.json_option
def fire(roll: list[str], ask: bool, seed: int | None, as_json: bool, **options: Any) -> None:
    """Resolve an attack, with every roll explained.

    Each number is one linked pod's salvo. Roll purposes: attack, defence, gun and location.

    \b
      salvo powersuit fire 6 6 --attack 15 --defence 14 --counter 6,6 --range 10
      salvo powersuit fire --attacker Lancer --target Porcupine --range 8 --ask
    """
    result = _attack(options).fire(
        seed=seed,
        rolls=parse_rolls(roll),
        ask=RollAsker() if ask else None,
        choose=_choose if ask else None,
    )
    show_result(result, as_json)


@powersuit.command()
@_attack_options
@_response_options
@shared.odds_options
def odds(exact: bool, as_json: bool, as_csv: bool, **options: Any) -> None:
    """Give the exact odds of an attack, described as for fire."""
    show_odds(_attack(options).odds(), exact, as_json, as_csv)


@powersuit.command()
@_attack_options
@click.option(
    "--counter", metavar="N,N", help="The missiles in each of the defender's linked pods."
)
@flag("--no-smoke", "The defender has no smoke.")
@click.option("--smoke", is_flag=True, hidden=True)
@click.option("--all", "every", is_flag=True, help="List every split of counter-missiles.")
@shared.json_option
def advise(no_smoke: bool, every: bool, as_json: bool, **options: Any) -> None:
    """Rank the defender's responses by the damage to expect.

    Without --target, the defender has smoke, a full pod for each salvo unless --counter says
    otherwise, and the guns that --gun gives it.
    """
    advice = _attack(options).advise(no_smoke=no_smoke)
    if as_json:
        show_json(advice.to_dict())
    else:
        show(advice.text(every))
