"""The exact odds of a powersuit attack, as people and programs read them."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

from salvo.analysis.salvo_odds import SalvoOdds
from salvo.core.distribution import Distribution
from salvo.core.text import at_least_chart, figure, percent, table
from salvo.core.words import count, signed
from salvo.powersuit.attack import HITS, SALVOS
from salvo.powersuit.rules import HEAD, PowersuitRules
from salvo.powersuit.salvos import (
    Attack,
    Response,
    attack_modifier,
    counter_bonus,
    launched,
    zone_of,
)
from salvo.referee.odds_report import Row, distribution_rows, number, refuse_long_fractions
from salvo.referee.powersuit_declaring import Declared

if TYPE_CHECKING:
    from salvo.referee.powersuit_attack import PowersuitAttack


def salvo_grid(salvos: int, opposed: bool, guns: bool) -> list[dict[str, Any]]:
    """A row for each salvo, with the address of each roll that it could need, then one for hits."""
    purposes = ["attack", "defence"] * opposed + ["gun"] * guns
    rows = [
        {"label": f"Salvo {n}", "cells": {name: f"{name}@{SALVOS}.{n}" for name in purposes}}
        for n in range(1, salvos + 1)
    ]
    return [*rows, {"label": "Each hit", "cells": {"location": f"location@{HITS}"}}]


class AttackOdds:
    """The odds of an attack and a response. Each figure is worked out when first asked for."""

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

    @cached_property
    def _limbs(self) -> dict[str, tuple[Fraction, Fraction]]:
        target = self._attack.target
        limbs = enumerate(target.limbs if target else [])
        return {limb.name: self._odds.limb_chances(limb, i) for i, limb in limbs if limb.kills}

    @property
    def breach(self) -> dict[str, Fraction]:
        """For each location of the target, the chance that direct hits get past its armour."""
        return {name: breached for name, (breached, _) in self._limbs.items()}

    @property
    def head_off(self) -> Fraction | None:
        target = self._attack.target
        head = self._limbs.get(target.limbs[HEAD].name) if target else None
        return head[1] if head else None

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

    def to_dict(self, exact: bool = False) -> dict[str, Any]:
        refuse_long_fractions(self.missiles, exact)
        return {
            "hits": self.hits.to_dict(exact),
            "kills": self.kills.to_dict(exact),
            "any_hit": number(self.hits.at_least(1), exact),
            "missiles": self.missiles,
            "counter_missiles": launched(self._response.counters),
            "zone": self.zone,
            "breach": {name: number(chance, exact) for name, chance in self.breach.items()},
            "head_off": number(self.head_off, exact),
            "salvos": self.salvos(),
            "dice_grid": salvo_grid(len(self._attack.salvos), True, bool(self._response.guns)),
        }

    def rows(self, exact: bool = False) -> Iterator[Row]:
        """The rows of a CSV file: each distribution, and then the chances by location."""
        refuse_long_fractions(self.missiles, exact)
        quantities = {"hits": self.hits, "kills": self.kills}
        return distribution_rows(quantities, self.breach, self.head_off, exact)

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
        rows += [(f"Breaches the {name}", chance(value)) for name, value in self.breach.items()]
        if self.head_off is not None:
            rows.append(("Takes the head off", chance(self.head_off)))
        heading = self.salvos()
        if response.guns:
            heading.append(f"The defender fires {count(len(response.guns), 'gun')}.")
        return "\n\n".join(
            ["\n".join(heading), at_least_chart(self.hits, "Hits", exact), table(rows)]
        )

    def __repr__(self) -> str:
        return self.text()


class PowersuitOdds(AttackOdds):
    """Prints as a chart and a table."""

    def __init__(self, attack: PowersuitAttack) -> None:
        declared = Declared(attack)
        super().__init__(declared.rules, declared.attack, declared.response)
