"""What a mech can still do, given the critical hits that it has felt."""

from typing import final

from mypy_extensions import i64, mypyc_attr

from salvo.battletech.unit.design import Design
from salvo.battletech.unit.parts import Mount, Part, Role
from salvo.battletech.unit.sections import LOST, Section, works


@final
@mypyc_attr(acyclic=True)
class Condition:
    """Worked out anew whenever a phase ends with new damage, and never changed after."""

    def __init__(self, design: Design, sections: list[Section]) -> None:
        self.engine_hits: i64 = 0
        self.gyro_hits: i64 = 0
        self.sensor_hits: i64 = 0
        self.life_support_hit = False
        self.hips: i64 = 0
        self.leg_actuators: i64 = 0
        self.legs_lost: i64 = 0
        self.arm_hits = False
        self.broken = 0  # a set of weapons
        self.ecm = False
        self.jump: i64 = 0
        self.shedding = design.shedding
        self.targeting_computer = False
        broken_computer = False
        damaged: i64 = 0  # a bit for each section
        for section in sections:
            if section.felt:
                damaged |= 1 << section.layout.index
                if section.layout.leg:
                    self._feel_leg(section)
        for part in design.parts:
            if (damaged >> part.section | damaged >> part.outer) & 1 and not works(sections, part):
                self._lose(part)
                broken_computer = broken_computer or part.role is Role.TARGETING_COMPUTER
            elif part.is_jet:
                self.jump += 1
            elif part.role is Role.ECM:
                self.ecm = True
            elif part.role is Role.TARGETING_COMPUTER:
                self.targeting_computer = True
        self.targeting_computer = self.targeting_computer and not broken_computer

    def _feel_leg(self, leg: Section) -> None:
        if leg.felt & LOST:
            self.legs_lost += 1
        elif leg.layout.count(Role.HIP, leg.felt):
            self.hips += 1  # which overrides that leg's other actuator hits
        else:
            self.leg_actuators += leg.layout.count(Role.LEG_ACTUATOR, leg.felt)
            self.leg_actuators += leg.layout.count(Role.FOOT, leg.felt)

    def _lose(self, part: Part) -> None:
        role = part.role
        if role is Role.ENGINE:
            self.engine_hits += 1
        elif role is Role.GYRO:
            self.gyro_hits += 1
        elif role is Role.SENSORS:
            self.sensor_hits += 1
        elif role is Role.LIFE_SUPPORT:
            self.life_support_hit = True
        elif role is Role.HEAT_SINK:
            self.shedding = max(0, self.shedding - part.sheds)
        elif role is Role.SHOULDER or role is Role.ARM_ACTUATOR:
            self.arm_hits = True
        elif isinstance(part, Mount):
            self.broken |= part.bit
