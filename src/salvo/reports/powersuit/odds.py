"""The exact odds of a powersuit attack, as people and programs read them."""

from collections.abc import Iterator
from functools import cached_property

from salvo.core.chances import Chances, Harm
from salvo.core.distribution import Distribution
from salvo.core.table import TableDice
from salvo.core.words import Json, count, signed
from salvo.powersuit.attack import HITS, announce, see_through
from salvo.powersuit.odds.aftermath import harm_to
from salvo.powersuit.odds.salvos import SalvoOdds
from salvo.powersuit.rules import LIMBS, PowersuitRules
from salvo.powersuit.salvos import (
    Attack,
    Counter,
    Response,
    attack_modifier,
    counter_bonus,
    launched,
    zone_distance,
    zone_kills,
)
from salvo.reports.odds import Row, TargetOdds, number, refuse_long_fractions, sample_note
from salvo.reports.text import at_least_chart, figure, percent, table


def zone_of(rules: PowersuitRules, counters: list[Counter], distance: int) -> Json | None:
    """Return the zone that counter-missiles leave, as JSON gives it."""
    kills = zone_kills(rules, counters)
    hexes = zone_distance(counters, distance) if distance else None
    return {"kills": kills, "distance": hexes} if kills else None


def salvo_grid(rules: PowersuitRules, attack: Attack, response: Response) -> list[Json]:
    """Return the rolls that are still to come, if the defender responds so."""
    from salvo.core.asking import dice_grid

    def act(dice: TableDice) -> None:
        spare = attack.between(None, None)
        announce(dice, rules, spare, None)
        see_through(dice, rules, spare, response)

    return dice_grid(act, lambda flight, n: f"Hit {n}" if flight == HITS else f"Salvo {n}")


class PowersuitOdds(TargetOdds):
    """The odds of an attack and a response, each worked out when first asked for."""

    def __init__(self, rules: PowersuitRules, attack: Attack, response: Response) -> None:
        self._rules = rules
        self._attack = attack
        self._response = response
        self._odds = SalvoOdds(rules, attack, response)
        self._round = "missile" if attack.is_missiles else "shot"
        self.missiles: int = sum(salvo.size for salvo in attack.salvos)
        self.zone = zone_of(rules, response.counters, attack.distance)

    @cached_property
    def hits(self) -> Distribution:
        return self._odds.hits()

    @cached_property
    def kills(self) -> Distribution:
        """The damage that arrives, before armour."""
        return self._odds.kills()

    def _find_harm(self) -> Chances[Harm] | None:
        target = self._attack.target
        return target and harm_to(target, self._rules, self._attack, self._response)

    def _locations(self) -> dict[int, str]:
        target = self._attack.target
        return {limb: name for limb, name in enumerate(LIMBS) if target and target.kills[limb]}

    def salvos(self) -> list[str]:
        rules, attack, response = self._rules, self._attack, self._response
        modifier = attack_modifier(rules, attack, response.smoke)
        return [
            f"{attack.noun.title()} {index + 1}: {count(salvo.size, self._round)} of "
            f"{salvo.kills}k, attack "
            f"{signed(salvo.bonus + modifier)} against defence "
            f"{signed(attack.evasion + counter_bonus(rules, response.counters, index))}."
            for index, salvo in enumerate(attack.salvos)
        ]

    def to_dict(self, exact: bool = False) -> Json:
        refuse_long_fractions(self.missiles, exact)
        return {
            "hits": self.hits.to_dict(exact),
            "kills": self.kills.to_dict(exact),
            "any_hit": number(self.hits.at_least(1), exact),
            "missiles": self.missiles,
            "counter_missiles": launched(self._response.counters),
            "zone": self.zone,
            **self._harm_dict(exact),
            "salvos": self.salvos(),
            "dice_grid": salvo_grid(self._rules, self._attack, self._response),
        }

    def rows(self, exact: bool = False) -> Iterator[Row]:
        """The rows of a CSV file: each distribution, and then the chances by location."""
        refuse_long_fractions(self.missiles, exact)
        quantities = {"hits": self.hits, "kills": self.kills}
        return self._rows(quantities, exact)

    def text(self, exact: bool = False) -> str:
        refuse_long_fractions(self.missiles, exact)
        chance = str if exact else percent
        response = self._response
        rows: list[Row] = [
            ("Mean hits", figure(self.hits.mean, exact)),
            ("Spread (standard deviation)", figure(self.hits.spread)),
            ("Chance of any hit", chance(self.hits.at_least(1))),
            ("Mean kills, before armour", figure(self.kills.mean, exact)),
            ("Most kills", self.kills.highest),
            (f"{self._round.title()}s spent", self.missiles),
            (f"Kills per {self._round}", figure(self.kills.mean / self.missiles, exact)),
        ]
        if response.counters:
            rows.append(("Counter-missiles spent", launched(response.counters)))
            rows.append(("Detonation Zone", f"{self.zone['kills']}k" if self.zone else "none"))
        rows += self._harm_column(exact).items()
        heading = self.salvos()
        if response.guns:
            heading.append(f"The defender fires {count(len(response.guns), 'gun')}.")
        figures = "\n".join(filter(None, [table(rows), sample_note(self.runs)]))
        return "\n\n".join(["\n".join(heading), at_least_chart(self.hits, "Hits", exact), figures])

    def __repr__(self) -> str:
        return self.text()
