"""What a mech can still do, given the critical hits that it has felt."""

from typing import final

from mypy_extensions import i64

from salvo.battletech.parts import LOST, Bin, Part, Role, Section


@final
class Condition:
    """Worked out again whenever a phase ends with new damage."""

    def __init__(
        self, sections: list[Section], parts: list[Part], jump: i64, shedding: i64
    ) -> None:
        self.engine_hits: i64 = 0
        self.gyro_hits: i64 = 0
        self.sensor_hits: i64 = 0
        self.life_support_hit = False
        self.hips: i64 = 0
        self.leg_actuators: i64 = 0
        self.legs_lost: i64 = 0
        self.ecm = False
        self.targeting_computer = False
        self.jump = jump
        self.shedding = shedding
        for part in parts:
            part.working = True
        for section in sections:
            if section.felt:
                self._feel(section)
        broken_computer = False
        for part in parts:
            if part.role is Role.ECM:
                self.ecm = self.ecm or part.working
            elif part.role is Role.TARGETING_COMPUTER:
                self.targeting_computer = True
                broken_computer = broken_computer or not part.working
        self.targeting_computer = self.targeting_computer and not broken_computer

    def _feel(self, section: Section) -> None:
        felt = section.felt
        for index in range(i64(len(section.slots))):
            if (felt >> index) & 1:
                for part in section.slots[index]:
                    if part.working:
                        self._lose(part)
        if not section.leg:
            return
        if felt & LOST:
            self.legs_lost += 1
        elif section.count(Role.HIP, felt):
            self.hips += 1  # which overrides that leg's other actuator hits
        else:
            self.leg_actuators += section.count(Role.LEG_ACTUATOR, felt)
            self.leg_actuators += section.count(Role.FOOT, felt)

    def _lose(self, part: Part) -> None:
        part.working = False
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
        elif role is Role.JUMP_JET or role is Role.IMPROVED_JUMP_JET:
            self.jump = max(0, self.jump - 1)
        elif isinstance(part, Bin):
            part.shots = 0
