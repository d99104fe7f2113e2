"""The bodies of requests. Most are made from the Python API's classes, so the two agree."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import MISSING, fields
from functools import lru_cache, reduce
from operator import or_
from typing import Annotated, Any, Literal, get_type_hints

from pydantic import BaseModel, ConfigDict, Field, create_model, model_validator

from salvo.formats.rules import Rules, default_rules
from salvo.formats.toml import refuse_unprintable
from salvo.referee.battletech.attack import MmcamsAttack
from salvo.referee.commands import VERBS
from salvo.referee.powersuit.attack import PowersuitAttack

MOST_BATTLES = 200_000
MOST_SIMULATED_UNITS = 24

Changes = Annotated[dict[str, Any], Field(description="Changes, shaped like a rules file.")]
Rolls = Annotated[
    dict[str, list[int]],
    Field(description="Physical dice, by purpose (`to-hit`) or by address (`to-hit@1.2`)."),
]
Answers = Annotated[
    list[list[int | None] | str],
    Field(description='For each question so far: its totals, "rest", or the defender\'s choice.'),
]
Revision = Annotated[int | None, Field(description="Refuse it if the game has changed since this.")]
ScenarioSource = Annotated[
    str | dict[str, Any], Field(description="A scenario's name, or data shaped like its file.")
]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _can_be_written_out(cls, data: Any) -> Any:
        # JSON can spell half of a surrogate pair, which no answer, file or save could hold.
        refuse_unprintable(data, "The request")
        return data


def _model_of(kind: type, name: str, **replaced: Any) -> Any:
    names = {"UnitLike": str, "Rules": Rules, "Mapping": Mapping, "Sequence": Sequence}
    hints = get_type_hints(kind, localns=names)
    described = {
        f.name: (
            hints[f.name],
            {} if callable(f.default_factory) else ... if f.default is MISSING else f.default,
        )
        for f in fields(kind)
    }
    summary = (kind.__doc__ or "").partition("\n")[0]
    return create_model(name, __base__=Body, __doc__=summary, **{**described, **replaced})


MmcamsQuestion = _model_of(MmcamsAttack, "MmcamsAttack", rules=(Changes, {}))
PowersuitQuestion = _model_of(PowersuitAttack, "PowersuitAttack", rules=(Changes, {}))
COMMANDS = {
    verb: _model_of(kind, kind.__name__, verb=(Literal[verb], ...)) for verb, kind in VERBS.items()
}
DICE: dict[str, Any] = {
    "seed": (int | None, None),
    "rolls": (Rolls, {}),
    "own_dice": (bool, Field(False, description="Stop at each batch of rolls that is needed.")),
    "answers": (Answers | None, None),
}
MmcamsOrder = create_model("MmcamsOrder", __base__=MmcamsQuestion, **DICE)
PowersuitOrder = create_model("PowersuitOrder", __base__=PowersuitQuestion, **DICE)
MmcamsDoubt = create_model(
    "MmcamsAdvice", __base__=MmcamsQuestion, sinks=(int | None, None), all_weapons=(bool, False)
)
PowersuitDoubt = create_model("PowersuitAdvice", __base__=PowersuitQuestion, no_smoke=(bool, False))
AnyCommand = reduce(or_, COMMANDS.values())


class Play(Body):
    command: AnyCommand = Field(discriminator="verb")  # type: ignore[valid-type]
    rolls: Rolls = {}
    revision: Revision = None


class Rewind(Body):
    steps: int = 1
    revision: Revision = None


class HouseRules(Body):
    rules: Changes = {}


class SheetWanted(HouseRules):
    unit: str
    standard: bool = False
    load: dict[str, str] = {}


class SuitSaved(Body):
    design: dict[str, Any] = Field(description="Shaped like a unit file.")
    replaces: str | None = Field(None, description="The id of your own unit that this edits.")


class NewGame(HouseRules):
    scenario: ScenarioSource
    name: str | None = None
    bots: list[str] = Field([], description="The sides that bots play, by name or number.")
    own_dice: list[str] = Field([], description="The sides that throw their own dice.")
    no_map: bool = False
    standard: bool = False
    seed: int | None = None
    rolls: Rolls = {}


class NewRun(HouseRules):
    """A fight under changed rules and under the defaults; with no changes, MMCAMS and standard."""

    scenario: ScenarioSource
    battles: int = Field(4000, ge=1, le=MOST_BATTLES)
    seed: int | None = None


@lru_cache(32)
def _rules(changes: str) -> Rules:
    return default_rules().changed(json.loads(changes), "House rules")


def rules_of(changes: dict[str, Any]) -> Rules:
    return _rules(json.dumps(changes))
