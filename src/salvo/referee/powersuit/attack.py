"""One powersuit attack: firing it, its odds, and advice on it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from salvo.core.errors import InvalidError
from salvo.core.table import Rolls, TableDice
from salvo.core.words import Json, whole_number
from salvo.powersuit.attack import announce, answer, report_zone
from salvo.powersuit.salvos import NO_RESPONSE, Attack, Response, Stage, responses
from salvo.powersuit.suit import Suit
from salvo.referee.powersuit.attack_setup import AttackSetup
from salvo.referee.powersuit.description import Description
from salvo.reports.powersuit.odds import PowersuitOdds

if TYPE_CHECKING:
    from salvo.core.asking import Ask
    from salvo.referee.waiting import Answer, Choice, Rolling, Waiting
    from salvo.reports.powersuit.advice import ResponseAdvice
    from salvo.reports.powersuit.result import PowersuitResult


class PowersuitAttack(Description):
    """An attack to `fire`, or to ask the `odds` of. It takes every field of `Description`.

    >>> round(float(PowersuitAttack([6], attack=15, defence=15).odds().hits.mean), 4)
    1.697
    """

    def fire(
        self,
        *,
        seed: int | None = None,
        rolls: Rolls | None = None,
        ask: Ask | None = None,
        choose: Callable[[Choice], str] | None = None,
    ) -> PowersuitResult:
        """Resolve the attack. `ask` asks for rolls, and `choose` for the defender's response."""
        return self._rolling(seed, rolls, choose is not None).to_the_end(ask, choose)

    def step(
        self,
        answers: Sequence[Answer] = (),
        *,
        seed: int | None = None,
        rolls: Rolls | None = None,
        own_dice: bool = True,
    ) -> PowersuitResult | Waiting:
        """Resolve the attack up to the first choice, or physical rolls, that `answers` lacks."""
        return self._rolling(seed, rolls, True).as_far_as(answers, own_dice)

    def _rolling(
        self, seed: int | None, rolls: Rolls | None, asking: bool
    ) -> Rolling[Attack, PowersuitResult]:
        from salvo.referee.waiting import LoneAttack, Rolling
        from salvo.reports.powersuit.result import PowersuitResult

        setup = AttackSetup(self)

        def fresh() -> Attack:
            return setup.attack.between(
                *(s and Suit(s.design, s) for s in (setup.attacker, setup.target))
            )

        def act(attack: Attack, dice: TableDice, choices: list[str]) -> None:
            announce(dice, setup.rules, attack, None)
            while attack.stage is not Stage.LANDED:
                answer(dice, setup.rules, attack, _response(setup, attack, choices, asking))
            if attack.response.counters:
                report_zone(dice.record, setup.rules, attack, "")

        result = partial(PowersuitResult, setup.rules, setup.target)
        return Rolling(LoneAttack(fresh, act, result, setup.rules.purposes(False)), seed, rolls)

    def odds(self) -> PowersuitOdds:
        setup = AttackSetup(self)
        return PowersuitOdds(setup.rules, setup.attack, setup.response)

    def advise(self, *, no_smoke: bool = False) -> ResponseAdvice:
        """Rank the defender's responses.

        Without a target, `counter` is what each of its linked pods holds (a full pod for each
        salvo if not given) and `guns` are the guns that it has.
        """
        from salvo.powersuit.odds.advice import before_rolls
        from salvo.reports.powersuit.advice import ResponseAdvice

        setup = AttackSetup(replace(self, smoke=False, counter=(), guns=(), target_guns=False))
        target = setup.target
        own = responses(target) if target and not target.out else []
        pods = [response.counters for response in own if response.counters]
        guns = [response.guns for response in own if response.guns]
        if self.counter or target is None:
            pods = [setup.held_pods(self.counter)]
        if self.guns:
            guns = [setup.respond(False, (), self.guns, False).guns]
        smoke = not no_smoke and (target is None or (target.smoke > 0 and not target.out))
        options = before_rolls(setup.rules, setup.attack, smoke, pods, guns)
        return ResponseAdvice(setup.rules, setup.attack, options)

    def __repr__(self) -> str:
        given = {
            k: v for k, v in vars(self).items() if v is not None and v is not False and v != ()
        }
        shown = (f"{key}={getattr(value, 'name', value)!r}" for key, value in given.items())
        return f"PowersuitAttack({', '.join(shown)})"


def _response(setup: AttackSetup, attack: Attack, choices: list[str], asking: bool) -> Response:
    """Return the response that was described, or else the one that the defender is asked for."""
    from salvo.core.asking import QuestionError

    early, described = attack.stage is Stage.DECLARED, setup.response
    if described.early or described.guns or not asking:
        return described if described.early == early else NO_RESPONSE
    if not choices:
        raise QuestionError(partial(_question, attack))
    words = choices.pop(0).lower().replace(",", " ").split()
    if words in ([], ["none"], ["no"]):
        return NO_RESPONSE
    if early and (words[0] == "guns" or ":" in words[0]):
        raise InvalidError("Guns are declared after the rolls. Press Enter for now.")
    if early:
        smoke = words in (["smoke"], ["chaff"])
        return setup.respond(smoke, () if smoke else words, (), False)
    if words[0] == "guns":
        return setup.respond(False, (), (), True, [whole_number(n, "A salvo") for n in words[1:]])
    return setup.respond(False, (), words, False)


def _question(attack: Attack) -> Json:
    from salvo.reports.powersuit.advice import incoming

    example, own = ",".join(["6"] * len(attack.salvos)), "guns for its own, " * bool(attack.target)
    prompt = f"{own}BONUS:BURST for each gun (like 16:4 16:4), or Enter to hold fire"
    if attack.stage is Stage.DECLARED:
        smoke = "smoke, " if attack.target is None or attack.target.smoke else ""
        prompt = f"{smoke}counter-missiles for each salvo (like {example}), or Enter to wait"
    return {**incoming(attack), "prompt": f"Defender: {prompt}"}
