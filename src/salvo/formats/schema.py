"""The shape of a whole rules file."""

from salvo.battletech.schema import EquipmentTables
from salvo.mmcams.schema import MmcamsTables
from salvo.powersuit.schema import PowersuitTables


class RulesFile(MmcamsTables, PowersuitTables, EquipmentTables, total=False):
    format: int
