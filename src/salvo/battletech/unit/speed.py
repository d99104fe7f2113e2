"""How many movement points a mech has, after damage and heat."""

from mypy_extensions import i64

from salvo.battletech.rules import HeatRules
from salvo.battletech.unit.mech import Mech


def points_lost(rules: HeatRules, heat: i64) -> i64:
    return heat // rules.per_walking_point


def walking_points(mech: Mech) -> i64:
    return max(0, walking_points_when_cool(mech) - points_lost(mech.rules.heat, mech.heat))


def walking_points_when_cool(mech: Mech) -> i64:
    condition = mech.condition
    # A quad gets by on three legs, and is a biped with one leg once it has two.
    legs_lost = condition.legs_lost - 1 if mech.design.quad else condition.legs_lost
    points = mech.design.walk
    if legs_lost > 1 or condition.hips >= (4 if mech.design.quad else 2):
        return 0
    if legs_lost == 1:
        points = min(points, 1)
    else:
        points -= condition.legs_lost
        for _hip in range(condition.hips):
            points = (points + 1) >> 1
        points -= condition.leg_actuators
    return max(0, points)


def running_points(mech: Mech) -> i64:
    walking = walking_points(mech)
    return walking if is_hobbling(mech) else (3 * walking + 1) >> 1


def is_hobbling(mech: Mech) -> bool:
    return mech.condition.legs_lost > (1 if mech.design.quad else 0)
