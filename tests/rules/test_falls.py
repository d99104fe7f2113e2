"""What calls for a piloting roll, how far a mech falls, and whether it gets up."""

import pytest
from gaming import ARM, rebuild, refit


def test_the_pilot_of_a_mech_that_is_already_shut_down_is_wounded_with_no_roll(game):
    table = game()
    table.all("set 1 shutdown yes", "damage 1 20 CT")
    log = table("next", fall=1, location=8, consciousness=12)
    assert ("falls" in log, "takes wound 1" in log, "pilots" in log) == (True, True, False)


def test_the_pilot_of_a_mech_that_falls_as_it_shuts_down_still_rolls(game):
    table = game()
    table("heat 1 34")
    log = table("end-turn", shutdown=2, piloting="7,8", fall=1, location=7)
    assert "the pilot's safety: needs 8, rolls 8, and passes" in log
    assert table.unit("1")["wounds"] == 0


def test_the_pilots_roll_after_losing_a_leg_keeps_the_1_for_twenty_damage(game):
    table = game()
    table("damage 1 31 LL")
    assert "the pilot's safety: needs 11" in table("next", fall=1, location=7, piloting=12)


@pytest.fixture
def mace(game, tmp_path):
    rebuild(tmp_path, "Ruffian", {"Right Arm": [*ARM, *["Mace"] * 5]})
    return game("Custom.mtf 0506 N")


def test_a_missed_mace_takes_a_roll_at_plus_2(mace):
    assert "needing 6 (piloting 5, weapon +1)" in mace("swing 1 2", to_hit=5)
    assert "a missed swing: needs 7" in mace("next", piloting=7)


def test_a_missed_mace_adds_2_to_the_other_rolls_of_its_phase(mace):
    mace("swing 1 2", to_hit=5)
    mace("kick 2 1", to_hit=12, location=1)
    log = mace("next", piloting="7,6,7", fall=1, location=7)
    assert "being kicked: needs 7" in log
    assert "the pilot's safety: needs 7" in log


def test_a_mace_that_hits_does_a_quarter_of_the_tons_and_takes_no_roll(mace):
    assert "13 points" in mace("swing 1 2", to_hit=6, location=7)
    assert "pilots" not in mace("next")


@pytest.mark.parametrize(
    ("here", "there", "move", "rolls"),
    [
        ("", "rubble:1", "0509", True),
        ("", "rubble:1", "0509 --jump", True),
        ("road:1:9", "rubble:1;road:1:9", "0509", False),
        ("road:1:9", "rubble:1;road:1:9", "0509 --jump", True),
        ("", "rubble:1;road:1:9", "0509", True),
        ("pavement:1", "rubble:1;road:1:9", "0509", False),
        ("road:1:9", "rubble:1;pavement:1", "0509", False),
        ("", "rubble:1", "0508 --jump", False),
    ],
)
def test_rubble_takes_a_roll_unless_a_road_leads_in(game, here, there, move, rolls):
    table = game(terrain={"0510": here, "0509": there})
    log = table(f"move 1 {move}", **({"piloting": 5} if rolls else {}))
    assert ("entering rubble: needs 5" in log, "pilots" in log) == (rolls, rolls)


@pytest.mark.parametrize(
    ("terrain", "move", "points", "safety", "lies_in"),
    [
        ({"0509": "water:1"}, "--steps F", 4, 4, "0509"),
        ({"0509": "water:2"}, "--steps F", 6, 6, "0509"),
        ({"0509": "water:2"}, "0509 --jump", 6, 6, "0509"),
        ({"0510": 2, "0509": "rubble:1"}, "--steps F", 12, 6, "0509"),
        ({"0510": 2, "0509": "rubble:1"}, "0509 --jump", 4, 5, "0509"),
        ({"0509": (1, "rubble:1")}, "--steps F", 8, 5, "0510"),
    ],
)
def test_a_slip_falls_between_the_two_floors_and_ends_on_the_lower(
    game, terrain, move, points, safety, lies_in
):
    table = game("Harrier 0510 N", terrain=terrain)
    groups = ",".join("786"[: (points + 4) // 5])
    log = table(f"move 1 {move}", piloting="2,12", fall=1, location=groups)
    assert f"on its front, for {points} points" in log
    assert f"the pilot's safety: needs {safety}," in log
    assert (table.unit("1")["hex"], table.unit("1")["hexes_moved"]) == (lies_in, lies_in != "0510")
    assert ("Its move ends in 0510" in log) == (lies_in == "0510")


@pytest.mark.parametrize(
    ("lost", "needed"), [("LL", 10), ("LL LA", 10), ("LA RA", 5), ("LL LA RA", 0), ("LL RL", 0)]
)
def test_a_biped_stands_on_one_leg_only_with_an_arm_to_help(game, lost, needed):
    table = game()
    table.set(1, *(f"structure.{limb} 0" for limb in lost.split()), "prone yes")
    if needed:
        assert f"standing up: needs {needed}," in table("stand 1", piloting=12)
    else:
        assert "too damaged to stand" in table.refused("stand 1")


@pytest.mark.parametrize(("lost", "needed"), [("LA", 5), ("LA RA", 10), ("LA LL RL", 0)])
def test_a_quad_rolls_to_stand_on_three_legs_or_two(game, lost, needed):
    table = game("Millipede 0510 N")
    table.set(1, *(f"structure.{limb} 0" for limb in lost.split()), "prone yes")
    if needed:
        assert f"standing up: needs {needed}," in table("stand 1", piloting=12)
    else:
        assert "too damaged to stand" in table.refused("stand 1")


def test_standing_on_one_leg_is_a_run_which_a_damaged_hip_makes_risky(game):
    table = game()
    table.set(1, "structure.LL 0", "slot.RL.1 hit", "prone yes")
    assert "running damaged: needs 12" in table("stand 1", piloting="12,12")
    assert table.unit("1")["moved"] == "run"


def test_a_one_legged_mech_with_a_damaged_gyro_rolls_for_its_least_move(game):
    table = game(terrain={"0509": "woods:1"})
    table.set(1, "structure.LL 0", "slot.CT.4 hit", "prone no", "piloting 2")
    assert "running damaged: needs 10" in table("move 1 0509", piloting=12)


def test_the_mine_damage_of_one_move_adds_up_to_a_roll(game):
    table = game()
    table.all("set game mines.0509 10", "set game mines.0508 10")
    log = table("move 1 --steps FFF", mines="7,7", location="1,1,4,4", piloting=6)
    assert (log.count("pilots"), "20 or more damage: needs 6" in log) == (1, True)


@pytest.mark.parametrize(
    ("unit", "slots", "needed"),
    [
        ("Ruffian", "LL.2 LL.4 RL.3", 9),
        ("Ruffian", "LL.1 LL.2 RL.4", 9),
        ("Ruffian", "LL.1 RL.1", 10),
        ("Ruffian", "CT.4 LA.2", 9),
        ("Millipede", "", 4),
        ("Millipede", "LA.1 RA.1 LL.1 RL.2", 11),
    ],
)
def test_lasting_damage_adds_to_a_piloting_roll(game, unit, slots, needed):
    table = game(f"{unit} 0510 N")
    table.set(1, *(f"slot.{slot} hit" for slot in slots.split()))
    table("damage 1 20 CT")
    assert f"20 or more damage: needs {needed}," in table("next", piloting=12)


@pytest.mark.parametrize(
    ("where", "slot", "reason"),
    [
        ("LL", 1, "Hip: needs 7"),
        ("LL", 3, "Lower Leg Actuator: needs 6"),
        ("LL", 4, "Foot Actuator: needs 6"),
        ("CT", 4, "Gyro: needs 8"),
        ("LL", 5, ""),
        ("LA", 2, ""),
    ],
)
def test_a_critical_hit_to_a_leg_joint_or_the_gyro_takes_a_roll(game, where, slot, reason):
    table = game()
    table.set(1, f"armour.{where} 0")
    table(f"damage 1 1 {where}", critical=8, slot=slot)
    log = table("next", **({"piloting": 12} if reason else {}))
    assert (log.count("pilots for"), reason in log) == (bool(reason), True)


@pytest.mark.parametrize(
    ("gyro", "earlier", "outcome"),
    [
        ("Standard", 1, "the pilot's safety: needs 11"),
        ("Heavy Duty", 0, ""),
        ("Heavy Duty", 1, "Gyro: needs 8"),
        ("Heavy Duty", 2, "the pilot's safety: needs 11"),
    ],
)
def test_a_gyros_last_hit_is_a_fall_and_the_one_before_a_roll(
    game, tmp_path, gyro, earlier, outcome
):
    rebuild(tmp_path, "Ruffian", {}, gyro=f"{gyro} Gyro")
    table = game("Custom.mtf 0510 N")
    table.set(1, "armour.CT 0", *(f"slot.CT.{5 + n} hit" for n in range(earlier)))
    table("damage 1 1 CT", critical=8, slot=4)
    rolls = {"piloting": 12} if outcome else {}
    log = table("next", **rolls, **({"fall": 1, "location": 8} if "safety" in outcome else {}))
    assert (log.count("pilots for"), outcome in log) == (bool(outcome), True)


def test_a_heavy_duty_gyros_first_hit_adds_1(game, tmp_path):
    rebuild(tmp_path, "Ruffian", {}, gyro="Heavy Duty Gyro")
    table = game("Custom.mtf 0510 N")
    table.set(1, "slot.CT.4 hit", "prone yes")
    assert "standing up: needs 6" in table("stand 1", piloting=12)


@pytest.mark.parametrize(
    ("damage", "gait", "needed"),
    [
        ("slot.LL.2 hit", "jump", 6),
        ("slot.LL.1 hit", "jump", 7),
        ("slot.CT.4 hit", "jump", 8),
        ("structure.LL 0", "jump", 10),
        ("slot.LL.2 hit", "run", 0),
        ("slot.LL.1 hit", "walk", 0),
        ("slot.LA.2 hit", "jump", 0),
    ],
)
def test_a_landing_takes_a_roll_for_any_leg_damage_and_a_walk_never(game, damage, gait, needed):
    table = game()
    table.set(1, damage, "prone no")
    log = table(f"move 1 0509 --{gait}", **({"piloting": needed} if needed else {}))
    assert (f"landing damaged: needs {needed}," in log, "pilots" in log) == (bool(needed),) * 2


@pytest.mark.parametrize(
    ("tons", "needed"), [(15, 7), (35, 7), (40, 6), (55, 6), (60, 5), (75, 5), (80, 4), (100, 4)]
)
def test_recoil_is_harder_for_a_lighter_mech(game, tmp_path, tons, needed):
    refit(tmp_path, *["ISHeavyGaussRifle"] * 11, "ISHeavyGauss Ammo", mass=tons)
    table = game("Custom.mtf 0511 N")
    table("move 1 0510")
    table("fire 1 2 2", to_hit=2)
    assert f"recoil: needs {needed}," in table("next", piloting=12)
    table("fire 1 2 2", to_hit=2)
    assert "pilots" not in table("next")


@pytest.mark.parametrize(
    ("roll", "side", "facing"), [(3, "right", "N"), (4, "rear", "NE"), (5, "left", "SE")]
)
def test_a_fall_turns_a_mech_on_from_where_it_faced(game, roll, side, facing):
    table = game("Ruffian 0510 SW")
    table("damage 1 20 CT")
    assert f"on its {side}," in table("next", piloting="2,12", fall=roll, location=7)
    assert table.unit("1")["facing"] == facing


def test_a_mech_with_its_pilot_knocked_out_falls_where_it_would_have_rolled(game):
    table = game()
    table.all("set 1 conscious no", "damage 1 20 CT")
    log = table("next", fall=1, location=8)
    assert ("takes wound 1" in log, "pilots" in log) == (True, False)


def test_a_mech_that_is_down_makes_no_more_rolls(game):
    table = game("Ruffian 0506 N")
    table("kick 1 2", to_hit=2)
    table("kick 2 1", to_hit=12, location=1)
    assert "being kicked" not in table("next", piloting="2,12", fall=1, location=7)
    table("damage 1 20 CT")
    assert "pilots" not in table("next")


@pytest.mark.parametrize(("walk", "tries"), [(1, 1), (2, 1), (3, 2), (4, 3)])
def test_a_mech_tries_to_stand_while_its_running_mp_last_for_1_heat_each(
    game, tmp_path, walk, tries
):
    rebuild(tmp_path, "Ruffian", {}, walk_mp=walk)
    table = game("Custom.mtf 0510 N")
    table.set(1, "prone yes")
    for _ in range(tries):
        table("stand 1", piloting="2,12", fall=1, location=7)
    assert "already moved" in table.refused("stand 1")
    assert f"heat 0 + {tries + (1 if 2 * tries <= walk else 2)} " in table("end-turn")


def test_a_move_ends_where_mines_bring_a_mech_down(game):
    table = game()
    table("set game mines.0508 20")
    dice = {"mines": 7, "location": "1,1,4,4,7", "piloting": "2,12", "fall": 1}
    assert "Its move ends in 0508" in table("move 1 --steps FFFF", **dice)
    assert (table.unit("1")["hex"], table.unit("1")["hexes_moved"]) == ("0508", 2)
