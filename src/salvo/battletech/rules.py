"""The base game's numbers, as the rules file gives them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from salvo.battletech.locations import for_a_quad, tables_by_side
from salvo.core.dice import D6, TWO_D6, clamp, parse_die
from salvo.core.errors import InvalidError
from salvo.core.words import whole_number, within

if TYPE_CHECKING:
    from salvo.battletech.schema import BaseTables, HeatTable, ThunderTable, ToHitTable

MOST_SCATTER: Final = 60


@final
class Scale:
    """A value that steps up with heat or distance, and is 0 below the first step."""

    def __init__(self, steps: Sequence[Sequence[int]]) -> None:
        self.steps = sorted([(step[0], step[1]) for step in steps])
        values = [0] * (max([start for start, _ in self.steps], default=0) + 1)
        for start, value in self.steps:
            values[start:] = [value] * (len(values) - start)
        self._values = vec[i64](values)
        self._last: i64 = len(values) - 1

    def at(self, amount: i64) -> i64:
        return self._values[clamp(amount, 0, self._last)]


@final
class Column:
    """One column of the Missile Hits table."""

    def __init__(self, size: i64, hits: list[int]) -> None:
        self.size = size
        self.by_roll = hits
        self.most: i64 = max(hits)

    def hits(self, roll: i64) -> i64:
        return self.by_roll[clamp(roll, 2, 12) - 2]


@final
class ToHitRules:
    def __init__(self, table: ToHitTable) -> None:
        self.range = vec[i64](table["range"])
        self.attacker = vec[i64](table["attacker"])
        self.attacker_prone: i64 = table["attacker_prone"]
        self.sensor_hit: i64 = table["sensor_hit"]
        self.shoulder_hit: i64 = table["shoulder_hit"]
        self.arm_actuator_hit: i64 = table["arm_actuator_hit"]
        self.target_hexes = Scale(table["target_hexes"])
        self.target_jumped: i64 = table["target_jumped"]
        self.target_prone: i64 = table["target_prone"]
        self.target_prone_adjacent: i64 = table["target_prone_adjacent"]
        self.target_immobile: i64 = table["target_immobile"]
        self.secondary_ahead: i64 = table["secondary_target"][0]
        self.secondary_aside: i64 = table["secondary_target"][1]
        self.partial_cover: i64 = table["partial_cover"]
        self.indirect: i64 = table["indirect"]
        self.spotter_attacks: i64 = table["spotter_attacks"]
        self.spotting: i64 = table["spotting"]
        self.improved_beacon: i64 = table["improved_beacon"]
        self.targeting_computer: i64 = table["targeting_computer"]


@final
class HeatRules:
    def __init__(self, table: HeatTable) -> None:
        self.engine_hit: i64 = table["engine_hit"]
        self.per_walking_point: i64 = table["per_walking_point"]
        self.most_from_outside: i64 = table["most_from_outside"]
        self.most_from_water: i64 = table["most_from_water"]
        self.to_hit = Scale(table["to_hit"])
        self.shutdown = Scale(table["shutdown"])
        self.explosion = Scale(table["explosion"])
        self.life_support = Scale(table["life_support"])


@final
class ThunderRules:
    def __init__(self, table: ThunderTable) -> None:
        self.scatter = parse_die(table["scatter_dice"])
        within(self.scatter.highest, 1, MOST_SCATTER, "The longest scatter")
        self.strongest: i64 = table["strongest"]
        self.trigger: i64 = table["trigger"]
        self.group: i64 = table["group"]
        self.clearing_size: i64 = table["clearing_size"]
        self.clearing_modifier: i64 = table["clearing_modifier"]
        self.clearing_roll: i64 = table["clearing_roll"]


@final
class BaseRules:
    def __init__(self, tables: BaseTables) -> None:
        general = tables["battletech"]
        self.gunnery: i64 = general["gunnery"]
        self.piloting: i64 = general["piloting"]
        self.guidance_bonus: i64 = general["guidance_bonus"]
        self.ams_modifier: i64 = general["ams_modifier"]
        self.ecm_radius: i64 = general["ecm_radius"]
        self.consciousness = general["consciousness"]
        self.ams_dice = parse_die(tables["ams_ammo_dice"])
        self.clan_ams_dice = parse_die(tables["clan_ams_ammo_dice"])
        self.old_ams = tables["standard_ams"] == "1990s"
        self.to_hit = ToHitRules(tables["to_hit"])
        self.heat = HeatRules(tables["heat"])
        self.thunder = ThunderRules(tables["thunder"])
        locations = tables["hit_locations"]
        shot, punch, kick = locations["shot"], locations["punch"], locations["kick"]
        self.shot_tables = tables_by_side(TWO_D6, shot["front"], shot["left"], shot["right"])
        self.punch_tables = tables_by_side(D6, punch["front"], punch["left"], punch["right"])
        self.kick_tables = tables_by_side(D6, kick["front"], kick["left"], kick["right"])
        self.quad_punch_tables = for_a_quad(self.punch_tables)
        self.quad_kick_tables = for_a_quad(self.kick_tables)
        self._columns: dict[int, Column] = {}
        for key, hits in tables["missile_hits"].items():
            size = whole_number(key, "A size in [missile_hits]")
            if not 1 <= size <= 100:
                raise InvalidError(f"[missile_hits] can't have a size of {size}. Give 1 to 100.")
            self._columns[size] = Column(size, hits)

    def column(self, size: int) -> Column:
        column = self._columns.get(size)
        if column is None:
            raise InvalidError(
                f"The Missile Hits table has no column {size}. Add one under [missile_hits]."
            )
        return column
