"""A game as people read it: where it stands, what a command did, and the battle report."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import Any

from salvo.core.log import Place, paragraphs, report
from salvo.core.text import table
from salvo.core.words import count, listing
from salvo.game.play import Play
from salvo.game.store import Position
from salvo.game.values import names_a_hex

_MARKDOWN = re.compile(r"[\\`*_\[\]<>#|&~!$]|^[-+]")
_NUMBERED = re.compile(r"^(\d+)([.)])")


class View:
    """Where a game stands. It prints as a summary; `to_dict` has every unit's whole sheet."""

    def __init__(
        self,
        restore: Callable[[], Play[Any]],
        position: Position,
        question: dict[str, Any] | None,
        seed: int,
    ) -> None:
        self._restore = restore
        self._position = position
        self._seed = seed
        self.revision = position.revision
        self.question = question
        self.note = ""  # what an undo or a redo has just done

    @cached_property
    def _play(self) -> Play[Any]:
        return self._restore()

    @cached_property
    def _facts(self) -> dict[str, Any]:
        head, revision, last = self._position
        return {
            **self._play.view(),
            "prompt": self._whose_go(),
            "question": self.question and {**self.question, "dice_grid": _grid(self.question)},
            "seed": self._seed,
            "step": head,
            "revision": revision,
            "can_undo": head > 0,
            "can_redo": head < last,
        }

    def to_dict(self) -> dict[str, Any]:
        return self._facts

    @property
    def turn(self) -> int:
        return self._play.battle.turn

    @property
    def over(self) -> bool:
        return self._play.battle.over

    def unit(self, name: str) -> dict[str, Any]:
        facts: dict[str, Any] = self._facts["units"][self._play.unit(name).number]
        return facts

    def sheet(self, name: str) -> str:
        return self._play.sheet(self._play.unit(name))

    def reachable(self, name: str) -> list[dict[str, Any]]:
        """Return the hexes that a unit could move to now."""
        return self._play.reachable(self._play.unit(name))

    def sight(self, name: str, target: str) -> dict[str, Any]:
        """Explain what a unit sees of another, or of a hex."""
        from salvo.referee.sight_report import explain_sight

        play = self._play
        board, unit = play.board("A line of sight"), play.unit(name)
        other = None if names_a_hex(target) else play.unit(target)
        start, end = play.hex_name(unit.place), play.hex_name(other.place) if other else target
        prone = getattr(unit, "prone", False), getattr(other, "prone", False)
        zones = [zone["hex"] for zone in play.describe().get("zones", [])]
        zones = [] if getattr(unit, "gravitic_pipes", False) else zones
        return explain_sight(board, start or "", end or "", prone, zones)

    def prompt(self) -> str:
        """Say whose go it is, or ask the question that is waiting."""
        return _question_text(self.question) if self.question else self._whose_go()

    def _whose_go(self) -> str:
        battle, facts = self._play.battle, self._play.describe()
        if self.question:
            return f"Turn {battle.turn}: {self.question['unit']} is under fire."
        if battle.over:
            return f"Turn {battle.turn}. The game is over. {self._play.result()}"
        if facts["phase"] == "actions":
            due = f"{facts['due']} is due" if facts["due"] else "all have acted, so end the turn"
            return f"Turn {battle.turn}: {due}."
        due = f": {facts['due']} to move" if facts["due"] else ""
        return f"Turn {battle.turn}, {facts['phase']} phase{due}."

    def __repr__(self) -> str:
        facts = self._facts
        suits = facts["rule_set"] == "powersuit"
        heads = ("Kills", "Actions") if suits else ("Armour", "Heat")
        rows = [
            (
                *(unit[key] for key in ("number", "name", "side")),
                *(_suit_row(unit) if suits else _mech_row(unit, facts["phase"])),
            )
            for unit in facts["units"]
        ]
        lines = [table([("#", "Unit", "Side", "Hex", *heads, ""), *rows], left=(1, 2, 3, 6))]
        notes = {
            "Minefields": [f"{n} in {hex_}" for hex_, n in facts.get("minefields", {}).items()],
            "Detonation Zones": [
                f"{zone['kills']}k" + (f" in {zone['hex']}" if zone["hex"] else "")
                for zone in facts.get("zones", [])
            ],
            "Forcefields": facts.get("forcefields"),
            "Terrain not modelled": facts["map"] and facts["map"]["not_modelled"],
        }
        lines += [f"{label}: {'; '.join(items)}." for label, items in notes.items() if items]
        lines += [f"Declared: {shot}." for shot in facts.get("declared", [])]
        where = f"on {facts['map']['title']}" if facts["map"] else "with no map"
        parts = [self.note, f"{facts['name']}, {where}", "\n".join(lines), self.prompt()]
        return "\n\n".join(filter(None, parts))


def _mech_row(unit: dict[str, Any], phase: str) -> tuple[object, ...]:
    full = sum(x["armour"][1] + (x["rear"] or [0, 0])[1] for x in unit["locations"])
    moved = [f"{unit['moved']} {unit['hexes_moved']}"] if unit["moved"] != "still" else []
    if unit["acted"] and not unit["out"] and (phase != "movement" or not moved):
        moved.append(f"{phase} done")
    return (
        f"{unit['hex']} {unit['facing']}" if unit["hex"] else "",
        f"{unit['armour']}/{full}",
        f"{unit['heat']}" + (f"+{unit['heat_this_turn']}" if unit["heat_this_turn"] else ""),
        ", ".join(unit["status"] + moved),
    )


def _suit_row(unit: dict[str, Any]) -> tuple[object, ...]:
    left, full = (sum(x["kills"][index] for x in unit["locations"]) for index in (0, 1))
    states = [f"{unit[key]} {key}" for key in ("reserved", "borrowed") if unit[key]]
    states += [unit["shelter"]] if unit["shelter"] else []
    return unit["hex"] or "", f"{left}/{full}", unit["actions"], ", ".join(unit["status"] or states)


def _grid(question: dict[str, Any]) -> list[dict[str, Any]]:
    from salvo.referee.powersuit_odds import salvo_grid

    before = question["moment"] == "before"
    return salvo_grid(len(question["salvos"]), before, not before)


def _question_text(question: dict[str, Any]) -> str:
    from salvo.referee.powersuit_advice import advice_table

    if question["moment"] == "before":
        incoming = listing([str(salvo["size"]) for salvo in question["salvos"]])
        salvos = "salvos" if len(question["salvos"]) > 1 else "a salvo"
        asked = f"How does {question['unit']} answer {salvos} of {incoming}?"
    else:
        hits = count(sum(salvo["hits"] for salvo in question["salvos"]), "hit")
        asked = f"Does {question['unit']} fire its guns at the {hits}?"
    advice = f"\n{advice_table(question['advice'], True)}" if question["advice"] else ""
    return f"{asked} It would cost {question['cost']}.{advice}"


class Outcome:
    """What one command did, and where it left the game."""

    def __init__(self, events: list[dict[str, Any]], view: View) -> None:
        self.events = events
        self.view = view
        self.question = view.question

    def to_dict(self) -> dict[str, Any]:
        return {
            "log": report(self.events).splitlines(),
            "events": self.events,
            **self.view.to_dict(),
        }

    def __repr__(self) -> str:
        return "\n\n".join(filter(None, [report(self.events), self.view.prompt()]))


class Report:
    """The battle report: each command with its events and dice."""

    def __init__(self, title: str, steps: list[dict[str, Any]]) -> None:
        self.title = title
        self.steps = steps
        self.events = [event for step in steps for event in step["events"]]

    def to_dict(self) -> dict[str, Any]:
        return {"name": self.title, "steps": self.steps}

    def markdown(self) -> str:
        lines = ["# " + _escaped(self.title)]
        before = Place.TITLE
        for place, text in paragraphs(self.events):
            marks = {Place.TITLE: "## ", Place.LINE: "- "}.get(place, "")
            lines += [] if place is before is Place.LINE else [""]
            lines.append(marks + _escaped(text))
            before = place
        return "\n".join(lines)

    def _repr_markdown_(self) -> str:
        return self.markdown()

    def __repr__(self) -> str:
        return report(self.events)


def _escaped(text: str) -> str:
    """Keep names as text, whatever Markdown would make of them."""
    return _NUMBERED.sub(r"\1\\\2", _MARKDOWN.sub(r"\\\g<0>", " ".join(text.split())))
