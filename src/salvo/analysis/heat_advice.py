"""What the heat of a volley risks: a shutdown, and an ammunition explosion."""

from typing import final

from salvo.battletech.heat import heat_balance, hottest_bin
from salvo.battletech.mech import Mech
from salvo.battletech.rules import HeatRules
from salvo.core.distribution import Distribution
from salvo.core.every_face import chance_to_reach


@final
class Boiler:
    """What heat does to the attacker. `idle` is where it would end the turn without firing."""

    def __init__(self, rules: HeatRules, idle: int, explosive: bool) -> None:
        self._rules = rules
        self._idle = idle
        self._explosive = explosive
        self._fails = [1 - chance_to_reach(needed) for needed in range(14)]

    def heat_after(self, heat: int) -> int:
        return max(0, self._idle + heat)

    def risks(self, heat: Distribution) -> tuple[float, float]:
        """Return the chances of a shutdown and of an ammunition explosion."""
        shutdown = explosion = 0.0
        for value, weight in heat.items():
            level, chance = self.heat_after(value), weight / heat.total
            shutdown += chance * self._fails[min(13, self._rules.shutdown.at(level))]
            explosion += chance * self._fails[min(13, self._rules.explosion.at(level))]
        return min(1.0, shutdown), explosion if self._explosive else 0.0


def boiler_of(mech: Mech, more: int) -> Boiler:
    idle = int(heat_balance(mech)) + more
    return Boiler(mech.rules.heat, idle, hottest_bin(mech) is not None)
