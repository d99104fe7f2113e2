"""What calls for a piloting roll, how far a mech falls, and whether it gets up."""

import pytest
from gaming import ARM, rebuild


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
    assert table.unit("1")["hex"] == lies_in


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
