"""The shapes of a whole rules file and of a scenario."""

from typing import Annotated, Any, Literal, Required, TypedDict

from msgspec import Meta

from salvo.battletech.schema import EquipmentTables
from salvo.core.schema import Modifier, Name
from salvo.mmcams.schema import MmcamsTables
from salvo.powersuit.schema import PowersuitTables


class RulesFile(MmcamsTables, PowersuitTables, EquipmentTables, total=False):
    format: int


class UnitRow(TypedDict, total=False):
    unit: Required[Annotated[str, Meta(min_length=1)]]
    name: Name
    count: Annotated[int, Meta(ge=1, le=100)]
    hex: str
    facing: Literal["N", "NE", "SE", "S", "SW", "NW"]
    gunnery: Modifier
    piloting: Modifier
    missiles: Modifier
    evasion: Modifier
    initiative: Modifier
    load: dict[str, str]
    refit: bool


class SideRow(TypedDict, total=False):
    name: Name
    bot: bool
    own_dice: bool
    edge: Literal["north", "south", "west", "east"]
    units: Required[list[UnitRow]]


class ScenarioFile(TypedDict, total=False):
    format: int
    name: Name
    about: str
    rule_set: Required[Literal["mmcams", "standard", "powersuit"]]
    rules: str
    rulings: dict[str, Any]
    map: str
    turns: Annotated[int, Meta(ge=1, le=1000)]
    forcefields: list[str]
    sides: Required[list[SideRow]]
    script: Annotated[list[dict[str, Any]], Meta(max_length=1000)]
