"""A mech in play: its record sheet, its pilot and where it stands."""

from enum import Enum
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from salvo.battletech.locations import Gait, Location
from salvo.battletech.unit.condition import Condition
from salvo.battletech.unit.design import Design
from salvo.battletech.unit.parts import ENDLESS, Bin, Magazine, Mount, Part
from salvo.battletech.unit.sections import Section, beacon_bit, is_hit, works
from salvo.core.hexes import Hex

NO_TARGET: Final[i64] = -1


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
@mypyc_attr(acyclic=True)
class Mech:
    """A new mech of a design, or one in the same state as the mech that it is `like`."""

    def __init__(self, design: Design, like: "Mech | None" = None) -> None:
        rules = design.rules
        sections = [Section(x, like.sections[x.index] if like else None) for x in design.layouts]
        self.design = design
        self.rules = rules
        self.sections: list[Section] = sections
        self.condition: Condition = like.condition if like else Condition(design, sections)
        self.name: str = like.name if like else design.blueprint.name
        self.team: i64 = like.team if like else 0
        self.number: i64 = like.number if like else 0
        self.gunnery: i64 = like.gunnery if like else rules.gunnery
        self.piloting: i64 = like.piloting if like else rules.piloting
        self.place: Hex | None = like.place if like else None
        self.facing: i64 = like.facing if like else 0
        self.prone: bool = like.prone if like else False
        self.heat: i64 = like.heat if like else 0
        self.shut_down: bool = like.shut_down if like else False
        self.wounds: i64 = like.wounds if like else 0
        self.rounds: vec[i64] = like.rounds[:] if like else vec[i64](design.full_rounds)
        # By magazine: the rounds that are set aside for shots that have yet to be rolled.
        self.claimed: vec[i64] = like.claimed[:] if like else vec[i64]([0] * len(design.magazines))
        self.jammed: int = like.jammed if like else 0
        self.switched_off: int = like.switched_off if like else 0
        # `fate` and `conscious` change at once, and `out` and `awake` follow when the phase ends.
        self.fate: Fate | None = like.fate if like else None
        self.conscious: bool = like.conscious if like else True
        self.out: bool = like.out if like else False
        self.awake: bool = like.awake if like else True
        # This phase.
        self.acted: bool = like.acted if like else False
        self.shaken: bool = like.shaken if like else False  # it has hits that it hasn't felt
        self.phase_damage: i64 = like.phase_damage if like else 0
        self.piloting_rolls: list[str] = like.piloting_rolls[:] if like else []
        self.must_fall: bool = like.must_fall if like else False
        # This turn.
        self.gait: Gait = like.gait if like else Gait.STILL
        self.points_spent: i64 = like.points_spent if like else 0
        self.hexes_moved: i64 = like.hexes_moved if like else 0
        self.twist: i64 = like.twist if like else 0
        self.heat_made: i64 = like.heat_made if like else 0
        self.heat_taken: i64 = like.heat_taken if like else 0
        self.fired: int = like.fired if like else 0
        self.attacked: bool = like.attacked if like else False
        self.fire_rolled: bool = like.fire_rolled if like else False
        self.first_target: i64 = like.first_target if like else NO_TARGET
        self.first_target_aside: bool = like.first_target_aside if like else False
        self.spotting: bool = like.spotting if like else False
        self.spotted_target: i64 = like.spotted_target if like else NO_TARGET
        self.spotted: bool = like.spotted if like else False  # for fire that counts on its silence
        self.unjamming: bool = like.unjamming if like else False
        self.knocked_out_this_turn: bool = like.knocked_out_this_turn if like else False
        # The whole battle.
        self.shutdowns: i64 = like.shutdowns if like else 0
        self.dry_since: i64 = like.dry_since if like else 0  # the turn its last missile went

    def copy(self) -> "Mech":
        return Mech(self.design, self)

    def refit(self, design: Design) -> None:
        """Become the same blueprint under other rules or loads, with as many rounds spent."""
        spent = [full - self.rounds[n] for n, full in enumerate(self.design.full_rounds)]
        self.rounds = vec[i64](
            [max(0, full - spent[n]) for n, full in enumerate(design.full_rounds)]
        )
        self.design, self.rules = design, design.rules
        self.claimed = vec[i64]([0] * len(design.magazines))
        for layout in design.layouts:
            self.sections[layout.index].layout = layout
        self.assess()

    def section(self, location: Location) -> Section:
        index: int = location
        return self.sections[index]

    @property
    def able(self) -> bool:
        """Whether it can move and fight in this phase."""
        return self.awake and not self.out and not self.shut_down

    def has_beacon(self, team: i64, improved: bool = False) -> bool:
        beacons: i64 = 0
        for section in self.sections:
            beacons |= section.beacons
        return beacons & beacon_bit(team, improved) != 0

    def left(self, magazine: Magazine) -> i64:
        if magazine.endless:
            return ENDLESS
        rounds: i64 = 0
        for bin_ in magazine.bins:
            rounds += self.rounds[bin_]
        return rounds

    def unclaimed(self, magazine: Magazine) -> i64:
        return self.left(magazine) - self.claimed[magazine.number]

    def draw(self, magazine: Magazine, wanted: i64) -> i64:
        """Take rounds from as many bins as that needs, the emptiest first. Return how many."""
        if magazine.endless:
            return wanted
        rounds = self.rounds
        drawn: i64 = 0
        while drawn < wanted:
            emptiest: i64 = -1
            for bin_ in magazine.bins:
                if rounds[bin_] and (emptiest < 0 or rounds[bin_] < rounds[emptiest]):
                    emptiest = bin_
            if emptiest < 0:
                break
            taken = min(rounds[emptiest], wanted - drawn)
            rounds[emptiest] -= taken
            drawn += taken
        return drawn

    def blast(self, part: Part) -> i64:
        """Return the damage that a part would do if it exploded now."""
        points: i64 = 0
        if isinstance(part, Bin):
            points = self.rounds[part.number] * part.weapon.blast
        elif isinstance(part, Mount):
            # A jammed rotary autocannon has a live round in it.
            live = part.weapon.unjams and self.jammed & part.bit != 0
            points = part.weapon.blast if live else part.weapon.explodes
        return 0 if points and is_hit(self.sections, part) else points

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
        self.condition = Condition(self.design, self.sections)
        for bin_ in self.design.bins:
            if not works(self.sections, bin_):
                self.rounds[bin_.number] = 0

    def begin_turn(self) -> None:
        self.gait = Gait.STILL
        self.points_spent = self.hexes_moved = self.twist = self.heat_made = self.heat_taken = 0
        self.fired = 0
        self.first_target = self.spotted_target = NO_TARGET
        self.acted = self.attacked = self.fire_rolled = self.first_target_aside = False
        self.spotting = self.spotted = self.unjamming = self.knocked_out_this_turn = False
        for section in self.sections:
            section.fired = False
            section.beacons |= section.new_beacons
            section.new_beacons = 0

    def __repr__(self) -> str:
        return f"<{self.name}, {self.design.tons} tons>"
