"""What a shot is likely to do, found by running its own rule on every face of the dice."""

from typing import Final

from mypy_extensions import i64

from salvo.battletech.hits import STRUCK_COVER, location_for
from salvo.battletech.rolls import LOCATION
from salvo.battletech.shots import Shot
from salvo.battletech.standard_fire import count_hits, damage_per_hit, roll_to_hit
from salvo.core.dice import Dice
from salvo.core.every_face import mean, outcomes
from salvo.mmcams.flight import fly
from salvo.mmcams.launchers import MmcamsRules, big_missiles

ANYWHERE: Final = -2


def damage_weights(rules: MmcamsRules, shot: Shot, engaged: bool, shot_down: i64) -> dict[int, int]:
    """Return the weight of each damage for one launched missile, or a standard weapon's attack."""
    launcher = big_missiles(shot.weapon)

    def rule(dice: Dice) -> int:
        if launcher is not None:
            return fly(dice, rules, shot, launcher, engaged)
        if not (shot.weapon.streak or roll_to_hit(dice, shot)):
            return 0
        return count_hits(dice, shot, engaged, shot_down) * damage_per_hit(shot)

    return outcomes(rule)


def hit_weights(shot: Shot) -> dict[int, int]:
    """Return the weights of 1 for a hit or a lock, and 0 for neither."""
    return outcomes(lambda dice: int(roll_to_hit(dice, shot)))


def landing_weights(shot: Shot, location: i64) -> dict[int, int]:
    """Return the weights of 1 for a hit that lands on a location, and 0 for one that doesn't."""
    aim = shot.aim

    def lands_there(dice: Dice) -> int:
        roll = dice.roll(LOCATION, shot.table.die)
        struck = location_for(shot.table, roll, aim.target, aim.cover)
        return int(struck != STRUCK_COVER and (location == ANYWHERE or struck == location))

    return outcomes(lands_there)


def mean_damage(rules: MmcamsRules, shot: Shot) -> float:
    """Return a shot's mean damage against a target with no AMS."""
    each = mean(damage_weights(rules, shot, False, 0))
    if shot.weapon.streak:
        each *= mean(hit_weights(shot))
    return each * int(shot.count) if big_missiles(shot.weapon) else each
