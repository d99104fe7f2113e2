"""The shape of MMCAMS's part of a rules file. Not compiled, so that it can be checked."""

from typing import Annotated, Literal, Required, TypedDict

from msgspec import Meta

from salvo.battletech.schema import BaseTables, Ranges, Size
from salvo.core.schema import Amount, Count, Tons

Cost = Annotated[int, Meta(ge=0)]


class KindRow(TypedDict):
    points_per_hit: Annotated[int, Meta(ge=1, le=10)]
    tons_a_turn: Tons
    minimum_range: Amount
    ranges: Ranges
    indirect: bool


class LauncherRow(TypedDict, total=False):
    kind: Required[str]
    size: Required[Size]
    heat: Required[Amount]
    per_ton: Required[Count]
    tubes: Size
    minimum_range: Amount
    ranges: Ranges
    slots: Count
    tons: Tons
    cost: Cost
    ammo_cost: Cost
    streak: bool
    beacon: bool
    extension: bool


class MmcamsTables(BaseTables):
    narc: Literal["printed", "beacon"]
    stand_in: Literal["capped", "literal", "column"]
    stand_ins: list[str]
    ams_flights: Literal["every", "one"]
    launcher_kinds: dict[str, KindRow]
    launchers: dict[str, LauncherRow]
