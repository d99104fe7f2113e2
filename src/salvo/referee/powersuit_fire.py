"""Fires one powersuit attack, and says what came of it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from salvo.core.errors import InvalidError, SalvoError
from salvo.core.log import report
from salvo.core.table import Ask, Rolls, TableDice
from salvo.core.words import count, listing
from salvo.formats.rules import default_rules
from salvo.powersuit import events
from salvo.powersuit.attack import Defender, land_hits, report_zone, roll_attack
from salvo.powersuit.salvos import (
    NO_RESPONSE,
    Attack,
    Response,
    launched,
    zone_of,
)
from salvo.referee.powersuit_declaring import Declared
from salvo.referee.report import Rolled, roll_out

if TYPE_CHECKING:
    from salvo.referee.powersuit_attack import PowersuitAttack
    from salvo.referee.suit_sheet import SuitSheet


class Choice(NamedTuple):
    """A question for the defender. `refusal` says why its last answer wouldn't do."""

    so_far: str
    prompt: str
    refusal: str


class _Players(Defender):
    """Gives the response that was described, and otherwise asks for one if anybody is there."""

    def __init__(
        self,
        declared: Declared,
        dice: TableDice,
        choose: Callable[[Choice], str] | None,
        answers: dict[bool, str],
    ) -> None:
        self._declared = declared
        self._dice = dice
        self._choose = choose
        self._answers = answers

    def before_rolls(self, attack: Attack) -> Response:
        described = self._declared.response
        if described.early:
            return described
        example = ",".join(["6"] * len(attack.salvos))
        prompt = (
            f"Defender: smoke, counter-missiles for each salvo (like {example}), or Enter to wait"
        )
        return NO_RESPONSE if described.guns else self._ask(prompt, early=True)

    def after_rolls(self, attack: Attack) -> Response:
        if self._declared.response.guns:
            return self._declared.response
        own = "guns for its own, " if attack.target else ""
        prompt = f"Defender: {own}BONUS:BURST for each gun (like 16:4 16:4), or Enter to hold fire"
        return self._ask(prompt, early=False)

    def _ask(self, prompt: str, early: bool) -> Response:
        # While rolls are still wanted, this run is only finding out which.
        if self._choose is None or self._dice.wanted is not None:
            return NO_RESPONSE
        refusal = ""
        while True:
            if early not in self._answers:
                so_far = report(self._dice.record.to_list())
                self._answers[early] = self._choose(Choice(so_far, prompt, refusal))
            try:
                return self._read(self._answers[early].strip().lower(), early)
            except SalvoError as error:
                refusal = str(error)
                del self._answers[early]

    def _read(self, answer: str, early: bool) -> Response:
        if answer in ("", "none", "no"):
            return NO_RESPONSE
        words = answer.replace(",", " ").split()
        if not early:
            return self._declared.respond(
                False, (), () if answer == "guns" else words, answer == "guns"
            )
        if answer == "guns" or ":" in answer:
            raise InvalidError("Guns are declared after the rolls. Press Enter for now.")
        smoke = answer in ("smoke", "chaff")
        return self._declared.respond(smoke, () if smoke else words, (), False)


def fire(
    attack: PowersuitAttack,
    seed: int | None,
    rolls: Rolls,
    ask: Ask | None,
    choose: Callable[[Choice], str] | None,
) -> PowersuitResult:
    rules = (attack.rules or default_rules()).powersuit
    answers: dict[bool, str] = {}

    def action(dice: TableDice) -> Declared:
        declared = Declared(attack)
        defender = _Players(declared, dice, choose, answers)
        declared.response = roll_attack(dice, rules, declared.attack, defender)
        land_hits(dice, rules, declared.attack)
        if declared.response.counters:
            report_zone(dice.record, rules, declared.response.counters, declared.attack.distance)
        return declared

    return PowersuitResult(*roll_out(action, rules.purposes(in_game=False), seed, rolls, ask))


class PowersuitResult(Rolled):
    """Prints as the log, what to mark, and the target's sheet."""

    def __init__(self, declared: Declared, dice: TableDice, seed: int) -> None:
        super().__init__(dice, seed)
        self._response = declared.response
        salvos = declared.attack.salvos
        self.salvos = [
            {key: getattr(salvo, key) for key in ("size", "attack", "defence", "shot_down", "hits")}
            for salvo in salvos
        ]
        self.hits: int = sum(salvo.hits for salvo in salvos)
        self.kills: int = sum(salvo.hits * salvo.kills for salvo in salvos)
        self.zone = zone_of(declared.rules, declared.response.counters, declared.attack.distance)
        self.attacker: SuitSheet | None = None
        self.target: SuitSheet | None = None
        if declared.attacker or declared.target:
            from salvo.referee.suit_sheet import SuitSheet

            self.attacker = SuitSheet(declared.attacker) if declared.attacker else None
            self.target = SuitSheet(declared.target) if declared.target else None

    def to_mark(self) -> list[str]:
        """Say what to write on the paper sheets."""
        fired = count(sum(salvo["size"] for salvo in self.salvos), "missile")
        struck = Counter(e.facts["where"] for e in self.events if e.kind is events.STRUCK)
        where = ", ".join(f"{name} {hits}" for name, hits in struck.items())
        marks = [count(self.hits, "hit") + (f" for {self.kills}k ({where})" if where else "")]
        bursts = sum(event.kind is events.GUN_FIRED for event in self.events)
        spent = {
            "smoke pod": int(self._response.smoke),
            "counter-missile": launched(self._response.counters),
            "gun burst": bursts,
        }
        costs = [count(number, name) for name, number in spent.items() if number]
        marks += [*costs, "one action"] if costs else []
        lines = [f"Attacker: {fired} and one action.", f"Defender: {listing(marks)}."]
        if self.zone:
            hexes = self.zone["distance"]
            place = "" if hexes is None else f" at {hexes} from the defender"
            lines.append(
                f"Map: a {self.zone['kills']}k Detonation Zone{place}, until the turn ends."
            )
        return lines

    def to_dict(self) -> dict[str, Any]:
        return {
            "hits": self.hits,
            "kills": self.kills,
            "salvos": self.salvos,
            "zone": self.zone,
            "to_mark": self.to_mark(),
            "attacker": self.attacker and self.attacker.to_dict(),
            "target": self.target and self.target.to_dict(),
            **super().to_dict(),
        }

    def __repr__(self) -> str:
        parts = [self.log_text(), "\n".join(["To mark", *(f"  {x}" for x in self.to_mark())])]
        if self.target:
            parts.append(self.target.text())
        return "\n\n".join([*parts, f"Seed {self.seed}."])
