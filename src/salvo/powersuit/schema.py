"""The shape of powersuit rules and unit files. Not compiled, so that it can be checked."""

from typing import Annotated, Literal, Required, TypedDict

from msgspec import Meta

from salvo.core.schema import Amount, Count, Modifier, Name

LimbName = Literal["head", "torso", "right arm", "left arm", "right leg", "left leg"]


class PodRow(TypedDict):
    wa: Modifier
    range: Count
    kills: Amount
    missiles: Count


class GunRow(TypedDict, total=False):
    wa: Required[Modifier]
    range: Required[Count]
    kills: Required[Amount]
    burst: Required[Count]
    shots: Count
    antimissile: bool


class HostTable(TypedDict):
    indirect_modifier: Modifier
    missiles_per_defence: Count
    missiles_per_kill: Count
    actions: Annotated[int, Meta(ge=1, le=10)]
    armour_wear: Amount
    counter_pod: str
    locations: Annotated[list[LimbName], Meta(min_length=1, max_length=100)]


class PowersuitTables(TypedDict):
    smoke_may_borrow: bool
    smoke_modifier: Modifier
    powersuit_die: str
    powersuit: HostTable
    pods: dict[str, PodRow]
    guns: dict[str, GunRow]


class PilotTable(TypedDict, total=False):
    missiles: Modifier
    gunnery: Modifier
    evasion: Modifier
    initiative: Modifier


class LimbRow(TypedDict):
    sp: Amount
    kills: Count


class BodyTable(TypedDict):
    head: LimbRow
    torso: LimbRow
    arms: LimbRow
    legs: LimbRow


class MountRow(TypedDict, total=False):
    name: Required[Name]
    location: LimbName
    link: Name


class SuitFile(TypedDict, total=False):
    format: int
    name: Required[Name]
    kind: Literal["powersuit", "mech", "on foot"]
    move: Required[Annotated[int, Meta(ge=0, le=30)]]
    smoke: Amount
    gravitic_pipes: bool
    forcefield: bool
    pilot: PilotTable
    body: Required[BodyTable]
    weapons: Annotated[list[MountRow], Meta(max_length=20)]
    pods: dict[str, PodRow]
    guns: dict[str, GunRow]
