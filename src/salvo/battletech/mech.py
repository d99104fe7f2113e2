"""A mech in play: its record sheet, its pilot and where it stands."""

from enum import Enum
from typing import final

from mypy_extensions import i64

from salvo.battletech.blueprint import Blueprint
from salvo.battletech.condition import Condition
from salvo.battletech.locations import Gait, Location
from salvo.battletech.parts import Bin, Magazine, Mount, Part, Section
from salvo.battletech.rules import BaseRules
from salvo.core.hexes import Hex


class Fate(Enum):
    """What destroyed a mech."""

    HEAD = "head lost"
    CENTRE_TORSO = "centre torso lost"
    ENGINE = "engine wrecked"
    COCKPIT = "cockpit hit"
    PILOT = "pilot killed"
    EXPLOSION = "ammunition explosion"
    CRIPPLED = "unable to fight"
    REMOVED = "removed"


@final
class Unmodelled:
    """Something that a unit carries and Salvo doesn't play. `kind` is weapon or equipment."""

    def __init__(self, name: str, kind: str, note: str = "") -> None:
        self.name = name
        self.kind = kind
        self.note = note

    def __repr__(self) -> str:
        return f"{self.name} ({self.note})" if self.note else self.name

    def to_dict(self) -> dict[str, str]:
        return {"name": self.name, "kind": self.kind, **({"note": self.note} if self.note else {})}


@final
class Mech:
    """Built by `assemble`, which fills in its sections and parts."""

    def __init__(self, blueprint: Blueprint, rules: BaseRules) -> None:
        self.blueprint = blueprint
        self.rules = rules
        self.name = blueprint.name
        self.tons: i64 = blueprint.tons
        self.quad = blueprint.quad
        self.sections: list[Section] = []
        self.parts: list[Part] = []
        self.mounts: list[Mount] = []
        self.ams: list[Mount] = []
        self.bins: list[Bin] = []
        self.magazines: list[Magazine] = []
        self.not_modelled: list[Unmodelled] = []
        self.unplayable = ""  # the kind of mech that it is, if games don't take that kind
        self.full_walk: i64 = blueprint.walk
        self.full_jump: i64 = blueprint.jump
        self.full_shedding: i64 = 0
        self.sink_sheds: i64 = 1
        self.moving_heat = [0, 1, 2]
        self.jump_heat_factor: i64 = 1
        self.improved_jets = False
        self.engine_leaks = True
        self.gyro_hits_to_destroy: i64 = 2
        self.gunnery = rules.gunnery
        self.piloting = rules.piloting
        self.team: i64 = 0
        self.number: i64 = 0
        self.place: Hex | None = None
        self.facing: i64 = 0
        self.condition = Condition([], [], 0, 0)
        self.heat: i64 = 0
        self.wounds: i64 = 0
        self.conscious = True
        self.knocked_out_this_turn = False
        self.shut_down = False
        self.prone = False
        self.fate: Fate | None = None
        # `fate` and `conscious` change at once, and these two follow when the phase ends.
        self.out = False
        self.awake = True
        self.shaken = False
        self.phase_damage: i64 = 0
        self.piloting_rolls: list[str] = []
        self.must_fall = False
        self.gait = Gait.STILL
        self.points_spent: i64 = 0
        self.hexes_moved: i64 = 0
        self.twist: i64 = 0
        self.heat_made: i64 = 0
        self.heat_taken: i64 = 0
        self.acted = False
        self.first_target: i64 = -1
        self.attacked = False
        self.spotted = False
        self.shutdowns: i64 = 0
        self.dry_since: i64 = 0  # the turn in which its last missile went, once it has

    def section(self, location: Location) -> Section:
        index: int = location
        return self.sections[index]

    @property
    def able(self) -> bool:
        """Whether it can move and fight in this phase."""
        return self.awake and not self.out and not self.shut_down

    def has_beacon(self, team: i64) -> bool:
        for section in self.sections:
            if (section.beacons >> team) & 1:
                return True
        return False

    def on_arm(self, mount: Mount) -> bool:
        return not self.quad and (mount.location is Location.LA or mount.location is Location.RA)

    def all_bins(self) -> list[Bin]:
        """Its bins, and then the single rounds of its one-shot launchers."""
        return self.bins + [mount.own_round() for mount in self.mounts if mount.weapon.one_shot]

    def mark_parts(self) -> None:
        """Bring the parts into line with the sections, after those were changed directly."""
        for part in self.parts:
            part.hit = False
        for section in self.sections:
            for index in range(i64(len(section.slots))):
                if (section.hits >> index) & 1:
                    for part in section.slots[index]:
                        part.hit = True

    def destroy(self, fate: Fate) -> bool:
        """Record what destroyed it. Return False if something already had."""
        if self.fate is not None:
            return False
        self.fate = fate
        return True

    def feel_damage(self) -> None:
        """Let the damage of a phase take effect."""
        self.out = self.fate is not None
        self.awake = self.conscious
        if self.shaken:
            self.shaken = False
            for section in self.sections:
                section.felt = section.hits
                if section.lost:
                    section.beacons = section.new_beacons = 0
            self.assess()

    def assess(self) -> None:
        self.condition = Condition(self.sections, self.parts, self.full_jump, self.full_shedding)

    def repair(self) -> None:
        """Make it as new, for another battle."""
        broken = False
        for section in self.sections:
            broken = broken or section.hits != 0
            section.armour, section.rear = section.full_armour, section.full_rear
            section.structure = section.full_structure
            section.hits = section.felt = section.beacons = section.new_beacons = 0
        for part in self.parts:
            part.hit = False
        for magazine in self.magazines:
            magazine.claimed = 0
            for bin_ in magazine.bins:
                bin_.shots = bin_.full
        for mount in self.mounts:
            mount.jammed = mount.switched_off = False
        self.heat = self.wounds = self.phase_damage = self.shutdowns = self.dry_since = 0
        self.conscious = self.awake = True
        self.shut_down = self.prone = self.out = self.shaken = self.must_fall = False
        self.fate = None
        self.piloting_rolls.clear()
        if broken:
            self.assess()

    def begin_turn(self) -> None:
        self.gait = Gait.STILL
        self.points_spent = self.hexes_moved = self.twist = self.heat_made = self.heat_taken = 0
        self.first_target = -1
        self.acted = self.attacked = self.spotted = self.knocked_out_this_turn = False
        for mount in self.mounts:
            mount.fired = False
        for section in self.sections:
            section.fired = False
            section.beacons |= section.new_beacons
            section.new_beacons = 0

    def __repr__(self) -> str:
        return f"<{self.name}, {self.tons} tons>"
