"""Advice to a defender, as people and programs read it."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from salvo.analysis.response_advice import Option, after_rolls, before_rolls
from salvo.core.errors import LimitError
from salvo.core.text import figure, table
from salvo.core.words import count
from salvo.powersuit.actions import can_respond, can_smoke
from salvo.powersuit.rules import PowersuitRules
from salvo.powersuit.salvos import (
    Attack,
    Counter,
    Gun,
    Response,
    antimissile_guns,
    counter_from,
    launched,
    zone_of,
)
from salvo.powersuit.suit import Suit
from salvo.referee.powersuit_attack import PowersuitAttack
from salvo.referee.powersuit_declaring import Declared

_SHORTLIST = 20


def _kind(response: Response) -> str:
    if response.counters:
        return "counter"
    return "smoke" if response.smoke else "guns" if response.guns else "none"


class Ranked:
    """One response. `to_dict` gives its `command`, which is what a game's Defend takes."""

    def __init__(self, rules: PowersuitRules, attack: Attack, option: Option, rolled: bool) -> None:
        response = option.response
        self._rules, self._attack, self._response, self._rolled = rules, attack, response, rolled
        self.hits, self.kills = option.hits, option.kills
        self.missiles: int = launched(response.counters)
        self.kind = _kind(response)

    def to_dict(self) -> dict[str, Any]:
        response = self._response
        counter = [
            "+".join(str(c.missiles) for c in response.counters if c.salvo == salvo) or "0"
            for salvo in range(len(self._attack.salvos))
        ]
        mounts = [c.mount for c in sorted(response.counters, key=lambda c: c.salvo)]
        using = [str(m.number) for m in mounts + [gun.mount for gun in response.guns] if m]
        guns = count(len(response.guns), "gun")
        label, ammunition, command = {
            "none": ("no response", "", {}),
            "smoke": ("smoke", "1 smoke pod", {"smoke": True}),
            "counter": (
                f"counter {','.join(counter)}",
                count(self.missiles, "missile"),
                {"counter": counter, "using": using},
            ),
            "guns": (
                f"fire {guns}",
                f"up to {count(len(response.guns), 'burst')}",
                {"guns": True, "using": using},
            ),
        }[self.kind]
        if self.kind == "guns" and not self._rolled:
            label, command = f"hold {guns}", {}
        return {
            "response": label,
            "kind": self.kind,
            "hits": float(self.hits),
            "kills": float(self.kills),
            "actions": int(self.kind != "none"),
            "missiles": self.missiles,
            "ammunition": ammunition,
            "zone": zone_of(self._rules, response.counters, self._attack.distance),
            "command": command,
        }


class ResponseAdvice:
    """Every legal response, the least expected damage first and then the cheapest."""

    def __init__(
        self, rules: PowersuitRules, attack: Attack, options: list[Option], rolled: bool = False
    ) -> None:
        ranked = [Ranked(rules, attack, option, rolled) for option in options]
        self.options = sorted(ranked, key=lambda r: (float(r.kills), r.kind != "none", r.missiles))

    def shortlist(self, most: int) -> list[Ranked]:
        """Leave out counter-missiles that fewer, or none, would match, and thin the rest to fit."""
        frontier: list[Ranked] = []
        for option in self.options:
            if option.kind == "none":
                break
            if option.kind == "counter" and (
                not frontier or option.missiles < frontier[-1].missiles
            ):
                frontier.append(option)
        room = max(2, most - sum(option.kind != "counter" for option in self.options))
        if len(frontier) > room:
            frontier = [frontier[n * (len(frontier) - 1) // (room - 1)] for n in range(room)]
        return [o for o in self.options if o.kind != "counter" or o in frontier]

    def to_dict(self) -> dict[str, Any]:
        return {
            "responses": [option.to_dict() for option in self.options],
            "shortlist": [option.to_dict() for option in self.shortlist(_SHORTLIST)],
        }

    def text(self, every: bool = False) -> str:
        shown = self.options if every else self.shortlist(_SHORTLIST)
        more = len(self.options) - len(shown)
        rest = f"\n{more:,} more splits of counter-missiles aren't shown." if more else ""
        return advice_table([option.to_dict() for option in shown]) + rest

    def __repr__(self) -> str:
        return self.text()


def means_of(suit: Suit) -> tuple[bool, list[list[Counter]], list[list[Gun]]]:
    """Return whether a unit can launch smoke, its linked pods, and its linked antimissile guns."""
    if not can_respond(suit, False):
        return False, [], []
    pods = [[counter_from(m, 0, m.left) for m in link if m.ready] for link in suit.pod_links]
    guns = [antimissile_guns(suit, link) for link in suit.gun_links]
    return can_smoke(suit), pods, [link for link in guns if link]


def advise(given: PowersuitAttack, no_smoke: bool) -> ResponseAdvice:
    declared = Declared(replace(given, smoke=False, counter=(), guns=(), target_guns=False))
    rules, attack = declared.rules, declared.attack
    smoke, pods, guns = means_of(attack.target) if attack.target else (True, [], [])
    if given.counter or attack.target is None:
        pods = [declared.held_pods(given.counter)]
    if given.guns:
        guns = [declared.respond(False, (), given.guns, False).guns]
    return ResponseAdvice(
        rules, attack, before_rolls(rules, attack, smoke and not no_smoke, pods, guns)
    )


def advice_for(rules: PowersuitRules, attack: Attack, rolled: bool) -> ResponseAdvice:
    """Advise a unit in a game. A question has to be asked, so past a limit there is less advice."""
    assert attack.target is not None
    smoke, pods, guns = means_of(attack.target)
    for links, held in ((pods, guns), ([link[:1] for link in pods], [])):
        with suppress(LimitError):
            if rolled:
                return ResponseAdvice(rules, attack, after_rolls(rules, attack, held), rolled)
            return ResponseAdvice(rules, attack, before_rolls(rules, attack, smoke, links, held))
    return ResponseAdvice(rules, attack, [])


def advice_table(options: list[dict[str, Any]], as_commands: bool = False) -> str:
    """With `as_commands`, say what to give `salvo game defend` for each."""
    rows = [
        (
            option["response"],
            figure(option["hits"]),
            figure(option["kills"]),
            ", ".join(filter(None, ["1 action" * option["actions"], option["ammunition"]])),
            _zone(option["zone"]),
            *([_typed(option["command"])] if as_commands else []),
        )
        for option in options
    ]
    heads = ("Response", "Hits", "Kills", "Costs", "Zone", *(["Type"] if as_commands else []))
    return table([heads, *rows], left=(0, 3, 4, 5))


def _zone(zone: dict[str, int | None] | None) -> str:
    if not zone:
        return ""
    return f"{zone['kills']}k" + ("" if zone["distance"] is None else f" at {zone['distance']}")


def _typed(command: dict[str, Any]) -> str:
    words = [
        f"--{key}" if value is True else f"--{key} {','.join(value)}"
        for key, value in command.items()
    ]
    return " ".join(["defend", *words])
