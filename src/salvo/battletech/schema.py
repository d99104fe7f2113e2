"""The shape of the base game's part of a rules file. Not compiled, so that it can be checked."""

from typing import Annotated, Literal, Required, TypedDict

from msgspec import Meta

from salvo.core.schema import Amount, Count, Modifier, Tons

Size = Annotated[int, Meta(ge=1, le=100)]
Ranges = Annotated[list[Count], Meta(min_length=3, max_length=3)]
ThreeAmounts = Annotated[list[Amount], Meta(min_length=3, max_length=3)]
ThreeModifiers = Annotated[list[Modifier], Meta(min_length=3, max_length=3)]
ByRange = Modifier | ThreeModifiers
Scale = list[Annotated[list[Amount], Meta(min_length=2, max_length=2)]]
Code = Literal["HD", "CT", "LT", "RT", "LA", "RA", "LL", "RL"]
Column = Annotated[list[Size], Meta(min_length=11, max_length=11)]


class ModeRow(TypedDict, total=False):
    heat: Amount
    damage: Amount | ThreeAmounts
    minimum_range: Amount
    ranges: Ranges
    rack: Size
    group: Count
    per_ton: Count
    blast: Amount
    to_hit: ByRange
    table_bonus: ByRange
    heats: Amount | str
    indirect: bool
    aimed: bool


class WeaponRow(ModeRow, total=False):
    slots: Required[Count]
    tons: Tons
    explodes: Amount
    jams: Annotated[list[Amount], Meta(min_length=1, max_length=6)]
    unjams: bool
    missile: bool
    guided: bool
    artemis: bool
    streak: bool
    beacon: bool
    improved_beacon: bool
    one_shot: bool
    arms_late: bool
    recoil: bool
    ams: bool
    refit: str
    ammunition: str
    mode: str
    modes: dict[str, ModeRow]
    modelled: bool
    spellings: list[str]
    plain_name: bool


class MeleeRow(TypedDict, total=False):
    tons_per_point: Count
    plus: Amount
    to_hit: Modifier
    punches: bool
    needs_hand: bool
    unbalances: bool


class EquipmentRow(TypedDict, total=False):
    role: Required[str]
    slots: Count
    clan_slots: Count
    sheds: Amount
    note: str
    spellings: list[str]


class EngineRow(TypedDict):
    heat: ThreeAmounts
    jumping: Amount
    leaks: bool


class EquipmentTables(TypedDict):
    weapons: dict[str, WeaponRow]
    clan_weapons: dict[str, WeaponRow]
    melee: dict[str, MeleeRow]
    equipment: dict[str, EquipmentRow]
    engines: dict[str, EngineRow]
    structure: dict[str, Annotated[list[Count], Meta(min_length=5, max_length=5)]]


class ThunderTable(TypedDict):
    scatter_dice: str
    strongest: Count
    trigger: Amount
    group: Count
    clearing_size: Size
    clearing_modifier: Modifier
    clearing_roll: Amount


class GeneralTable(TypedDict):
    gunnery: Amount
    piloting: Amount
    guidance_bonus: Modifier
    ams_modifier: Modifier
    ecm_radius: Amount
    consciousness: list[Amount]


class ToHitTable(TypedDict):
    range: ThreeModifiers
    attacker: Annotated[list[Modifier], Meta(min_length=4, max_length=4)]
    attacker_prone: Modifier
    sensor_hit: Modifier
    shoulder_hit: Modifier
    arm_actuator_hit: Modifier
    target_hexes: Scale
    target_jumped: Modifier
    target_prone: Modifier
    target_prone_adjacent: Modifier
    target_immobile: Modifier
    secondary_target: Annotated[list[Modifier], Meta(min_length=2, max_length=2)]
    partial_cover: Modifier
    indirect: Modifier
    spotter_attacks: Modifier
    spotting: Modifier
    improved_beacon: Modifier
    targeting_computer: Modifier


class HeatTable(TypedDict):
    engine_hit: Amount
    per_walking_point: Count
    most_from_outside: Amount
    most_from_water: Amount
    to_hit: Scale
    shutdown: Scale
    explosion: Scale
    life_support: Scale


class ShotLocations(TypedDict):
    front: Annotated[list[Code], Meta(min_length=11, max_length=11)]
    left: Annotated[list[Code], Meta(min_length=11, max_length=11)]
    right: Annotated[list[Code], Meta(min_length=11, max_length=11)]


class BlowLocations(TypedDict):
    front: Annotated[list[Code], Meta(min_length=6, max_length=6)]
    left: Annotated[list[Code], Meta(min_length=6, max_length=6)]
    right: Annotated[list[Code], Meta(min_length=6, max_length=6)]


class LocationTables(TypedDict):
    shot: ShotLocations
    punch: BlowLocations
    kick: BlowLocations


class BaseTables(TypedDict):
    ams_ammo_dice: str
    clan_ams_ammo_dice: str
    standard_ams: Literal["modern", "1990s"]
    thunder: ThunderTable
    battletech: GeneralTable
    to_hit: ToHitTable
    heat: HeatTable
    hit_locations: LocationTables
    missile_hits: dict[str, Column]
    standard_launchers: dict[str, WeaponRow]
