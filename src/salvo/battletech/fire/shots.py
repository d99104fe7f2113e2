"""A shot: one weapon's declared attack, and what has come of it so far."""

from enum import Enum
from typing import final

from mypy_extensions import i64, mypyc_attr

from salvo.battletech.fire.aim import Aim
from salvo.battletech.locations import HitTable, facing_table
from salvo.battletech.unit.parts import ENDLESS, Mode, Mount
from salvo.battletech.unit.sections import works
from salvo.battletech.unit.weapons import Round
from salvo.core.dice import HIGHEST_ROLL


class Guidance(Enum):
    """M8: whether Artemis or a beacon helps a shot, and if not, why not."""

    NONE = ""
    ARTEMIS = "Artemis"
    BEACON = "The NARC beacon"
    ARTEMIS_JAMMED = "ECM cancels Artemis"
    BEACON_JAMMED = "ECM cancels the NARC beacon"
    INDIRECT = "Indirect fire gets no help from Artemis or NARC"
    NO_ARTEMIS_ROUNDS = "Artemis needs Artemis-capable rounds"
    NO_NARC_ROUNDS = "The NARC beacon needs Narc-capable rounds"


def guidance(aim: Aim, mount: Mount, mode: Mode) -> Guidance:
    weapon, kind = mode.weapon, mode.magazine.kind
    if not (weapon.guided or weapon.artemis) or kind is Round.THUNDER:
        return Guidance.NONE
    fitted = mount.artemis is not None and works(aim.attacker.sections, mount.artemis)
    artemis = weapon.artemis or (fitted and kind is Round.ARTEMIS)
    beacon = aim.beacon and kind is Round.NARC
    if aim.indirect and (artemis or beacon):
        return Guidance.INDIRECT
    if artemis:
        return Guidance.ARTEMIS_JAMMED if aim.ecm_on_line else Guidance.ARTEMIS
    if beacon:
        return Guidance.BEACON_JAMMED if aim.ecm_on_target else Guidance.BEACON
    if aim.beacon:
        return Guidance.NO_NARC_ROUNDS
    return Guidance.NO_ARTEMIS_ROUNDS if fitted else Guidance.NONE


def is_guided(help_: Guidance) -> bool:
    return help_ is Guidance.ARTEMIS or help_ is Guidance.BEACON


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Shot:
    """`count` is how many tubes or shots are declared. A Streak stops after `locks` locks."""

    def __init__(self, aim: Aim, mount: Mount, mode: Mode, count: i64, needed: i64) -> None:
        self.aim = aim
        self.mount = mount
        self.mode = mode
        self.weapon = mode.weapon
        self.count = count
        self.needed = needed
        self.locks = ENDLESS
        self.label: i64 = 0  # its place among the flights that a player has just ordered
        self.guidance = guidance(aim, mount, mode)
        self.bonus = aim.attacker.rules.guidance_bonus if is_guided(self.guidance) else i64(0)
        # The rest is filled in as it is rolled.
        self.defences: list[Mount] | None = None  # the anti-missile systems that may engage it
        self.launched: i64 = 0
        self.engaged = False
        self.shot_down: i64 = 0
        self.ams_spent: i64 = 0
        self.ams_heat: i64 = 0
        self.damage: i64 = 0

    def copy(self, aim: Aim) -> "Shot":
        """Return the same shot, as yet unrolled, for a copy of its aim."""
        shot = Shot(aim, self.mount, self.mode, self.count, self.needed)
        shot.locks, shot.label, shot.defences = self.locks, self.label, self.defences
        shot.bonus = self.bonus
        return shot

    @property
    def can_hit(self) -> bool:
        return self.needed <= HIGHEST_ROLL

    @property
    def heat(self) -> i64:
        return self.launched * self.weapon.heat

    @property
    def table(self) -> HitTable:
        return facing_table(self.aim.attacker.rules.shot_tables, self.aim.side)

    def set_aside(self, rounds: i64) -> None:
        """Claim ammunition for this shot, or give it back. A Streak can't know how much."""
        if not self.weapon.streak:
            self.aim.attacker.claimed[self.mode.magazine.number] += rounds

    def may_launch(self) -> bool:
        """M10: tries stop when the ammunition is gone, or at the locks that the player set."""
        return self.launched < self.locks and self.aim.attacker.left(self.mode.magazine) > 0

    def launch(self, number: i64) -> None:
        """M5: heat and ammunition are spent on launch, hit or miss."""
        self.launched += self.aim.attacker.draw(self.mode.magazine, number)
