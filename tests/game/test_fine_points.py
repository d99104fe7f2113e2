"""Small rules of the base game, each as MegaMek plays it."""

import pytest
from gaming import OWN, Table, refit

import salvo


@pytest.fixture
def game(cli, tmp_path):
    def start(blue, red="Ballista 0505 S", terrain=()):
        return Table.set_up(cli, tmp_path, "mmcams", blue, red, terrain)

    return start


def test_leg_jets_do_not_work_in_water(game):
    table = game("Ruffian 0510 N", terrain={"0510": "water:1"})
    assert "1 to jump" in table.refused("move 1 0508 --jump")


def test_a_heavy_gauss_rifle_fired_on_the_move_takes_a_piloting_roll(game, tmp_path):
    refit(tmp_path, *["ISHeavyGaussRifle"] * 11, "ISHeavyGauss Ammo")
    table = game("Custom.mtf 0512 N")
    table("move 1 0511")
    table("fire 1 2 'Heavy Gauss Rifle'", to_hit=2)
    assert "pilots for recoil: needs 6" in table("next", piloting=6)


def test_an_extended_lrm_fires_half_its_rack_inside_minimum_range(tmp_path):
    refit(tmp_path, *["Extended LRM 15"] * 6, "IS Ammo Extended LRM-15")
    attacks = (
        salvo.MmcamsAttack("Extended LRM-15", attacker=tmp_path / "Custom.mtf", range=r)
        for r in (10, 11)
    )
    assert [attack.odds().damage.highest for attack in attacks] == [8, 15]


def test_cover_takes_a_plasma_cannons_heat_with_a_leg_hit(tmp_path):
    refit(tmp_path, "CLPlasmaCannon", "CLPlasmaCannonAmmo")
    attack = salvo.MmcamsAttack(
        "Plasma Cannon", attacker=tmp_path / "Custom.mtf", to_hit=2, partial_cover=True
    )
    heats = [attack.fire(rolls={"location": [roll], "plasma": [9]}).target_heat for roll in (5, 7)]
    assert heats == [0, 9]


def test_what_case_ii_vents_does_not_count_towards_a_piloting_roll():
    rolls = {
        "damage": [2],
        "location": [2],
        "critical": [8, 2],
        "slot": [2],
        "consciousness": [12, 12],
    }
    attack = salvo.MmcamsAttack("SRM-2:1", to_hit=2, target="Bulwark", side="right")
    result = attack.fire(rolls=rolls)
    assert "explodes for 24" in result.log_text()
    assert not any("piloting" in line for line in result.to_mark())


def test_a_club_reaches_a_mech_lying_at_its_feet_and_a_fist_does_not(game):
    table = game("Ruffian 0506 N")
    table("set 2 prone yes")
    assert "too high or too low" in table.refused("punch 1 2")
    assert "10 points" in table("swing 1 2", to_hit=12, location=7)


def test_an_arm_built_without_a_forearm_punches_at_plus_two(game, tmp_path):
    text = (OWN / "units" / "Ballista BAL-2M.mtf").read_text()
    (tmp_path / "Stub.mtf").write_text(
        text.replace("Lower Arm Actuator\nHand Actuator", "-Empty-\n-Empty-")
    )
    assert "needing 7 (piloting 5, actuators +2)" in game("Stub.mtf 0506 N")(
        "punch 1 2 --limb left", to_hit=2
    )


def test_prototype_double_sinks_shed_two_among_single_ones(tmp_path):
    refit(tmp_path, *["ISDoubleHeatSinkPrototype"] * 6, heat_sinks="12 Single")
    assert salvo.load_unit(tmp_path / "Custom.mtf").to_dict()["heat_sinks"] == 14


def test_a_generator_line_may_come_before_the_unkeyed_name(tmp_path):
    text = (OWN / "units" / "Ballista BAL-2M.mtf").read_text()
    opening = "Version:1.1\nGenerator:A designer\nBallista\nBAL-2M"
    (tmp_path / "old.mtf").write_text(text.replace("chassis:Ballista\nmodel:BAL-2M", opening))
    assert salvo.load_unit(tmp_path / "old.mtf").name == "Ballista BAL-2M"


def test_a_clan_mech_may_leave_case_out_of_some_locations(tmp_path):
    text = (OWN / "units" / "Squall Prime.mtf").read_text()
    (tmp_path / "bare.mtf").write_text(text + "clancaseoptedoutlocs:LT,RA\n")
    locations = salvo.load_unit(tmp_path / "bare.mtf").to_dict()["locations"]
    assert [place["code"] for place in locations if not place["case"]] == ["LT", "RA"]


@pytest.mark.parametrize(
    ("option", "exits"), [("", 8), ("option exit_roads_to_pavement false\n", 0)]
)
def test_a_map_may_keep_its_roads_off_pavement(tmp_path, option, exits):
    hexes = 'hex 0101 0 "road:1" ""\nhex 0102 0 "pavement:1;rough:2" ""\nhex 0103\n'
    (tmp_path / "road.board").write_text(f"size 1 3\n{option}{hexes}end\n")
    board = salvo.load_map(tmp_path / "road.board")
    assert (board.hexes[0].roads, board.not_modelled) == (exits, ["ultra rough (played as rough)"])
