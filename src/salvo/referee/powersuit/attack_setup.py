"""Turns the description of a powersuit attack into salvos and a response."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from salvo.core.errors import IllegalError, InvalidError, LimitError
from salvo.core.words import count, within
from salvo.formats.rules import default_rules
from salvo.powersuit.checks import check_response, refuse_out_of_range, refuse_sheltered, shelter
from salvo.powersuit.rules import Weapon
from salvo.powersuit.salvos import (
    MOST_SALVOS,
    Attack,
    Counter,
    Gun,
    Response,
    Salvo,
    Stage,
    salvo_from,
)
from salvo.powersuit.suit import Suit
from salvo.referee.powersuit import weapon_choice
from salvo.referee.powersuit.weapon_choice import MOST_BONUS, MOST_MISSILES

if TYPE_CHECKING:
    from salvo.referee.powersuit.description import Description

MOST_RANGE = 1000
MOST_KILLS = 1000


class AttackSetup:
    """An attack that is ready to roll, with units of its own."""

    def __init__(self, given: Description) -> None:
        self._given = given
        rules = given.rules or default_rules()
        self.rules = rules.powersuit
        self.attacker: Suit | None = None
        self.target: Suit | None = None
        if given.attacker is not None or given.target is not None:
            from salvo.referee.units import fresh_suit

            self.attacker = None if given.attacker is None else fresh_suit(given.attacker, rules)
            self.target = None if given.target is None else fresh_suit(given.target, rules)
        self._check_target()
        distance = 0 if given.range is None else within(given.range, 1, MOST_RANGE, "The range")
        self.attack = Attack(self._salvos(distance), self._evasion(), self.attacker, self.target)
        self.attack.distance = distance
        self.attack.indirect, self.attack.cover = given.indirect, given.partial_cover
        self.attack.extra = _bonus(given.modifier or 0, "The modifier")
        self.response = self.respond(given.smoke, given.counter, given.guns, given.target_guns)

    def _check_target(self) -> None:
        given, target = self._given, self.target
        reason = "inside a building or behind a forcefield" if given.sheltered else ""
        reason = "on foot" if given.on_foot else reason
        if target is not None:
            reason = reason or shelter(target, False, False)
        refuse_sheltered(target.name if target else "the target", reason)
        if self.attacker is not None and self.attacker.out:
            raise IllegalError(f"{self.attacker.name} is out, so it can't fire.")

    def _evasion(self) -> int:
        if self._given.defence is not None:
            return _bonus(self._given.defence, "The defence bonus")
        if self.target is None:
            raise InvalidError("Give the defence bonus, or a target to take it from.")
        return self.target.evasion

    def _salvos(self, distance: int) -> list[Salvo]:
        given = self._given
        if len(given.salvos) > MOST_SALVOS:
            raise LimitError(f"Salvo takes up to {MOST_SALVOS} salvos, not {len(given.salvos)}.")
        if sum(given.salvos) > MOST_MISSILES:
            raise LimitError(
                f"Salvo takes up to {MOST_MISSILES:,} missiles, not {sum(given.salvos):,}."
            )
        sizes = [within(size, 1, MOST_MISSILES, "A salvo") for size in given.salvos]
        if given.attack is not None and given.skill is not None:
            raise InvalidError("The attack bonus includes the pilot's skill. Give only one.")
        if self.attacker is None:
            salvos = self._bare_salvos(sizes, distance)
        else:
            if given.skill is not None:
                self.attacker.missiles = _bonus(given.skill, "The skill")
            names = [given.pod] if given.pod else []
            pods = weapon_choice.choose_salvos(self.attacker, sizes, names, distance)
            salvos = [salvo_from(self.attacker, mount, size) for mount, size in pods]
        for salvo in salvos:
            if given.attack is not None:
                salvo.bonus = _bonus(given.attack, "The attack bonus")
            if given.kills is not None:
                salvo.kills = within(given.kills, 0, MOST_KILLS, "A missile's kills")
        return salvos

    def _bare_salvos(self, sizes: list[int], distance: int) -> list[Salvo]:
        given = self._given
        if not sizes:
            raise InvalidError("Give the missiles in each salvo, such as 6 6, or an attacker.")
        if given.attack is None and given.skill is None:
            raise InvalidError("Give the attack bonus, or an attacker to take it from.")
        skill = _bonus(given.skill or 0, "The skill")
        if given.pod is None:
            return [Salvo(size, skill, 1) for size in sizes]
        pod = self.rules.pod(given.pod)
        refuse_out_of_range(pod, distance)
        _refuse_overdraw(pod, max(sizes))
        return [Salvo(size, skill + pod.wa, pod.kills) for size in sizes]

    def respond(
        self,
        smoke: bool,
        counter: Sequence[int | str],
        guns: Sequence[str],
        target_guns: bool,
        at: Sequence[int] = (),
    ) -> Response:
        response = Response(smoke, self._counters(counter), self._guns(guns, target_guns, at))
        attack = self.attack.between(self.attacker, self.target)
        attack.stage = Stage.ROLLED if response.guns else Stage.DECLARED
        check_response(attack, response)
        return response

    def _counters(self, entries: Sequence[int | str]) -> list[Counter]:
        name = self._given.counter_pod
        wanted = weapon_choice.parse_counters(entries, len(self.attack.salvos)) if entries else []
        if self.target is not None:
            return self._adjusted(
                weapon_choice.choose_counters(self.target, wanted, [name] if name else [])
            )
        return self._bare_counters(wanted)

    def held_pods(self, entries: Sequence[int | str]) -> list[Counter]:
        """Return linked pods that hold so many missiles each, or else a full one for each salvo."""
        full = [int(self._counter_pod().load)] * len(self.attack.salvos)
        return self._bare_counters(
            weapon_choice.parse_counters(entries or full, len(entries or full))
        )

    def _counter_pod(self) -> Weapon:
        name = self._given.counter_pod
        return self.rules.pod(name) if name else self.rules.counter_pod

    def _bare_counters(self, wanted: list[list[int]]) -> list[Counter]:
        pod = self._counter_pod()
        counters = [
            Counter(salvo, size, pod.wa, pod.range)
            for salvo, sizes in enumerate(wanted)
            for size in sizes
        ]
        for counter in counters if self._given.counter_pod else []:
            _refuse_overdraw(pod, counter.missiles)
        return self._adjusted(counters)

    def _adjusted(self, counters: list[Counter]) -> list[Counter]:
        given = self._given
        if not counters:
            return counters
        for counter, wa in zip(counters, _each(given.counter_wa, counters, "WA"), strict=False):
            counter.wa = _bonus(wa, "The counter-missiles' WA")
        ranges = _each(given.counter_range, counters, "range")
        for counter, reach in zip(counters, ranges, strict=False):
            counter.range = within(reach, 1, MOST_RANGE, "The counter-missiles' range")
        return counters

    def _guns(self, texts: Sequence[str], own: bool, at: Sequence[int]) -> list[Gun]:
        salvos = len(self.attack.salvos)
        guns = []
        if own:
            if self.target is None:
                raise InvalidError("Only a target has guns of its own. Name one.")
            guns = weapon_choice.choose_guns(self.target, [], at, salvos)
        weapon_choice.refuse_too_many_guns(len(guns) + len(texts))
        return guns + [weapon_choice.parse_gun(text, salvos) for text in texts]


def _refuse_overdraw(pod: Weapon, missiles: int) -> None:
    if missiles > pod.load:
        raise IllegalError(f"{pod.name} holds {pod.load}; you asked for {missiles}.")


def _bonus(value: int, what: str) -> int:
    return within(value, -MOST_BONUS, MOST_BONUS, what)


def _each(given: Sequence[int] | int | None, counters: list[Counter], what: str) -> Sequence[int]:
    """Return a value for each pod of counter-missiles, or none if none was given."""
    values = [given] if isinstance(given, int) else given or []
    if len(values) > 1 and len(values) != len(counters):
        raise InvalidError(
            f"Counter-missiles come from {count(len(counters), 'pod')}. Give one {what} for all "
            "of them, or one for each."
        )
    return list(values) * len(counters) if len(values) == 1 else values
