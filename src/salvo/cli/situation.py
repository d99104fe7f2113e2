"""The options that describe the circumstances of a BattleTech attack."""

from collections.abc import Callable
from typing import Any

import click

from salvo.cli.options import flag, number, to_hit_option, together

situation_options: Callable[[Any], Any] = together(
    to_hit_option("The final to-hit number."),
    number("--range", "The distance in hexes."),
    number("--gunnery", "The attacker's gunnery skill."),
    click.option("--moved", metavar="HOW", help="The attacker's move: still, walk, run or jump."),
    number("--heat", "The attacker's heat before it fires."),
    flag("--prone", "The attacker is prone."),
    number("--target-moved", "The hexes that the target moved."),
    flag("--target-jumped", "The target jumped."),
    flag("--target-prone", "The target is prone."),
    flag("--target-immobile", "The target is immobile."),
    click.option("--secondary", metavar="ARC", help="A secondary target, to the front or side."),
    number("--light-woods", "Hexes of light woods, the target's own included."),
    number("--heavy-woods", "Hexes of heavy woods, the target's own included."),
    flag("--partial-cover", "The target's legs are behind cover."),
    flag("--indirect", "LRMs fire with no line of sight."),
    click.option("--spotter-moved", metavar="HOW", help="The spotter's move."),
    flag("--spotter-attacks", "The spotter also attacks."),
    number("--modifier", "Anything else, added to the to-hit number."),
    click.option("--side", metavar="SIDE", help="The side struck: front, left, right or rear."),
    flag("--narc", "The target carries a NARC beacon."),
    flag("--ecm", "Enemy ECM covers the target."),
)
