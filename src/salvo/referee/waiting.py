"""Rolls one attack with no game, stopping wherever the players have something to give."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeGuard, TypeVar

from salvo.core.asking import Ask, Run, run_asking
from salvo.core.dice import Dice, Die, new_seed
from salvo.core.errors import InvalidError, SalvoError
from salvo.core.log import report
from salvo.core.table import EVERY_SIDE, Rolls, TableDice, Tray
from salvo.core.words import Json, count
from salvo.reports.questions import rolls_text

S = TypeVar("S")
R = TypeVar("R")

# Totals for the waiting rolls, "rest" for Salvo to throw them all, or a defender's choice.
Answer = Sequence[int | None] | str

SIDES = ["Attacker", "Defender"]


def _is_totals(answer: object) -> TypeGuard[Sequence[int | None]]:
    return isinstance(answer, list | tuple) and all(isinstance(n, int | None) for n in answer)


class Choice(NamedTuple):
    """A question for the defender. `refusal` says why its last answer wouldn't do."""

    so_far: str
    prompt: str
    refusal: str


class LoneAttack(NamedTuple, Generic[S, R]):
    """How to set an attack up afresh, play it with the defender's choices so far, and report it."""

    fresh: Callable[[], S]
    act: Callable[[S, TableDice, list[str]], None]
    result: Callable[[S, TableDice, int], R]
    purposes: Mapping[str, Sequence[Die]]


class Rolling(Generic[S, R]):
    def __init__(self, attack: LoneAttack[S, R], seed: int | None, rolls: Rolls | None) -> None:
        self._attack = attack
        self.seed = new_seed() if seed is None else seed
        self._tray = Tray(Dice(self.seed).state())
        self._tray.add(rolls or {}, attack.purposes)
        self._choices: list[str] = []

    def _run(self, own: int, ask: Ask | None) -> Run[S]:
        def act(state: S, dice: TableDice) -> None:
            self._attack.act(state, dice, list(self._choices))

        return run_asking(self._attack.fresh, act, self._tray, own, ask)

    def to_the_end(self, ask: Ask | None, choose: Callable[[Choice], str] | None) -> R:
        ran, refusal = self._run(0, ask), ""
        while ran.choice is not None:
            so_far = report(ran.dice.record.to_list())
            answer = choose(Choice(so_far, ran.choice()["prompt"], refusal)) if choose else ""
            self._choices.append(answer)
            try:
                self._run(EVERY_SIDE, None)  # far enough to see that the answer will do
            except SalvoError as error:
                refusal, self._choices = str(error), self._choices[:-1]
            else:
                ran, refusal = self._run(0, ask), ""
        return self._attack.result(ran.state, ran.dice, self.seed)

    def as_far_as(self, answers: Sequence[Answer], own_dice: bool) -> "R | Waiting":
        own = EVERY_SIDE if own_dice else 0
        ran = self._run(own, None)
        for number, answer in enumerate(answers):
            if ran.wanted is not None and answer == "rest":
                own = 0
            elif ran.wanted is not None and _is_totals(answer):
                left = ran.wanted.answer(self._tray, answer)
                if left.rolls:
                    ran = ran._replace(wanted=left)
                    continue
            elif ran.choice is not None and isinstance(answer, str):
                self._choices.append(answer)
            elif ran.wanted or ran.choice:
                wanted = 'a list of totals, or "rest"' if ran.wanted else "the defender's choice"
                raise InvalidError(f"Answer {number + 1} must be {wanted}, not {answer!r}.")
            else:
                raise InvalidError(f"The attack is over after {count(number, 'answer')}.")
            ran = self._run(own, None)
        question = ran.question(SIDES)
        if question is None:
            return self._attack.result(ran.state, ran.dice, self.seed)
        return Waiting(question, ran.dice.record.to_list()[: ran.finished_events], self.seed)


class Waiting(NamedTuple):
    """An attack stopped for a `question`. Step it again with this seed and one more answer."""

    question: Json
    events: list[Json]
    seed: int

    def to_dict(self) -> Json:
        return {**self._asdict(), "log": report(self.events).splitlines()}

    def __repr__(self) -> str:
        asked = self.question.get("prompt") or rolls_text(self.question, "as the next answer")
        return "\n".join(filter(None, [report(self.events), asked]))
