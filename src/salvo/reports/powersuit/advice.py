"""Advice to a defender, as people and programs read it."""

from contextlib import suppress

from salvo.core.errors import LimitError
from salvo.core.words import Json, count
from salvo.powersuit.odds.advice import ResponseOdds, after_rolls, before_rolls
from salvo.powersuit.rules import PowersuitRules
from salvo.powersuit.salvos import Attack, Response, Stage, launched
from salvo.reports.powersuit.odds import PowersuitOdds, zone_of
from salvo.reports.text import figure, table

_SHORTLIST = 20
_MOST_IN_A_GAME = 8


def response_command(response: Response, salvos: int) -> Json:
    """Return what a game's Defend takes to make a response."""
    counters = sorted(response.counters, key=lambda counter: counter.salvo)
    mounts = [counter.mount for counter in counters] + [gun.mount for gun in response.guns]
    using = [str(mount.number) for mount in mounts if mount]
    if counters:
        each = [[str(c.missiles) for c in counters if c.salvo == n] for n in range(salvos)]
        return {"counter": ["+".join(pods) or "0" for pods in each], "using": using}
    if response.guns:
        return {"guns": True, "using": using}
    return {"smoke": True} if response.smoke else {}


def incoming(attack: Attack) -> Json:
    """Return what a defender knows of the attack that it is asked about."""
    rolled = attack.stage is Stage.ROLLED
    salvos = [
        {"size": s.size, "kills": s.kills}
        | ({"attack": s.attack, "hits": s.hits} if rolled else {})
        for s in attack.salvos
    ]
    return {"kind": "defence", "moment": attack.stage.value, "salvos": salvos}


def kind_of(response: Response) -> str:
    if response.counters:
        return "counter"
    return "smoke" if response.smoke else "guns" if response.guns else "none"


class Ranked:
    """One response. `to_dict` gives its `command`, which is what a game's Defend takes."""

    def __init__(self, rules: PowersuitRules, attack: Attack, option: ResponseOdds) -> None:
        response = option.response
        self._rules, self._attack, self._response = rules, attack, response
        self.hits, self.kills = option.hits, option.kills
        self.missiles: int = launched(response.counters)
        self.kind = kind_of(response)

    def to_dict(self) -> Json:
        response = self._response
        command = response_command(response, len(self._attack.salvos))
        guns = count(len(response.guns), "gun")
        label, ammunition = {
            "none": ("no response", ""),
            "smoke": ("smoke", "1 smoke pod"),
            "counter": (
                f"counter {','.join(command.get('counter', []))}",
                count(self.missiles, "missile"),
            ),
            "guns": (f"fire {guns}", f"up to {count(len(response.guns), 'burst')}"),
        }[self.kind]
        if self.kind == "guns" and self._attack.stage is Stage.DECLARED:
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

    def __init__(self, rules: PowersuitRules, attack: Attack, options: list[ResponseOdds]) -> None:
        ranked = [Ranked(rules, attack, option) for option in options]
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

    def to_dict(self) -> Json:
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


def advice_in_a_game(rules: PowersuitRules, attack: Attack, choices: list[Response]) -> list[Json]:
    """A question has to be asked, so past a limit there is less advice."""
    guns = [choice.guns for choice in choices if choice.guns]
    pods = [choice.counters for choice in choices if choice.counters]
    smoke = any(choice.smoke for choice in choices)
    for links, held in ((pods, guns), ([link[:1] for link in pods], [])):
        with suppress(LimitError):
            if attack.stage is Stage.ROLLED:
                options = after_rolls(rules, attack, held)
            else:
                options = before_rolls(rules, attack, smoke, links, held)
            shortlist = ResponseAdvice(rules, attack, options).shortlist(_MOST_IN_A_GAME)
            return [option.to_dict() for option in shortlist]
    return []


class SalvoPreview:
    """The odds if the defender does nothing, and what it could do instead."""

    def __init__(self, odds: PowersuitOdds, advice: list[Json]) -> None:
        self.odds = odds
        self.advice = advice

    def to_dict(self) -> Json:
        return {"odds": self.odds.to_dict(), "advice": self.advice}

    def __repr__(self) -> str:
        answers = [f"The defender's choices:\n{advice_table(self.advice)}"] if self.advice else []
        return "\n\n".join([self.odds.text(), *answers])


def advice_table(options: list[Json], as_commands: bool = False) -> str:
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


def _typed(command: Json) -> str:
    words = [
        f"--{key}" if value is True else f"--{key} {','.join(value)}"
        for key, value in command.items()
    ]
    return " ".join(["defend", *words])
