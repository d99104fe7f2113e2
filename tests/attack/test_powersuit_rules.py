"""The numbered rules of one powersuit attack, and what its hits do, with scripted dice."""

import pytest

rule = pytest.mark.rule
BARE = "powersuit fire 6 --attack 15 --defence 14"


@pytest.fixture
def fire(cli):
    def run(attack, /, **rolls):
        dice = [f"--roll={name}={values}" for name, values in rolls.items()]
        bonuses = [] if "--attacker" in attack else ["--attack=15", "--defence=15"]
        return cli.json(f"powersuit fire {attack} --seed 1", *bonuses, *dice)

    return run


def each(result, key):
    return [salvo[key] for salvo in result["salvos"]]


def limb(result, name):
    found = next(row for row in result["target"]["locations"] if row["name"] == name)
    return found["sp"][0], found["kills"][0]


@rule("P1", "P10")
@pytest.mark.parametrize(
    ("options", "modifier"),
    [
        ("--indirect", -5),
        ("--indirect --partial-cover", -5),
        ("--smoke", -5),
        ("--smoke --indirect", -10),
        ("--smoke --ruling smoke_modifier=-2", -2),
    ],
)
def test_blind_fire_counts_once_and_smoke_comes_on_top(fire, options, modifier):
    assert each(fire(f"6 6 {options}", attack="5,6"), "attack") == [20 + modifier, 21 + modifier]


@rule("P2", "P3")
@pytest.mark.parametrize("verb", ["fire", "odds"])
@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--sheltered --defence 1", "building"),
        ("--target Warden", "forcefield"),
        ("--on-foot --defence 1", "on foot"),
        ("--target Scout", "on foot"),
        ("--target Hornet --range 11", "out of range"),
    ],
)
def test_a_target_out_of_reach_is_refused(cli, verb, options, reason):
    assert reason in cli.refused(f"powersuit {verb} --attacker Lancer {options}")


@rule("P4", "P5")
def test_each_salvo_hits_by_its_margin_up_to_its_size_and_a_tie_misses(fire):
    assert each(fire("6 6 6 2", attack="5,4,8,19", defence="5,9,5,1"), "hits") == [0, 0, 3, 2]


@rule("P5")
def test_only_linked_pods_fire_together(cli, fire):
    result = fire("4 5 --attacker Lancer --target Hornet --range 10")
    assert [weapon["left"] for weapon in result["attacker"]["weapons"][:3]] == [8, 7, 20]
    assert "one action" in cli.refused("powersuit fire 1 1 1 --attacker Lancer --target Hornet")


@rule("P6")
@pytest.mark.parametrize(
    "responses", ["--smoke --counter 6", "--smoke --gun 16:4", "--counter 6 --gun 16:4"]
)
def test_a_defender_responds_in_one_way(cli, responses):
    assert "one way" in cli.refused(f"{BARE} {responses}")


@rule("P7", "P10")
def test_smoke_and_counter_missiles_are_spent_on_an_attack_that_misses(cli, fire):
    assert fire("6 --target Porcupine --smoke", attack=1, defence=9)["target"]["smoke"] == 0
    result = fire("6 --target Porcupine --counter 5", attack=1, defence=9)
    assert sorted(weapon["left"] for weapon in result["target"]["weapons"][:2]) == [7, 12]
    assert "no smoke" in cli.refused(f"{BARE} --target Hornet --smoke")


@rule("P11", "P12")
@pytest.mark.parametrize(
    ("options", "roll", "down"),
    [("", 9, 0), ("", 11, 2), ("", 19, 3), ("--indirect --modifier 3", 9, 2)],
)
def test_a_gun_must_beat_the_modified_total_and_stops_at_its_burst(fire, options, roll, down):
    result = fire(f"20 --gun 15:3 {options}", attack=9, defence=1, gun=roll)
    assert each(result, "shot_down") == [down]
    assert result["hits"] == (6 if options else 8) - down


@rule("P13")
@pytest.mark.parametrize(
    ("guns", "attack", "down"),
    [
        ("--gun 30:1 --gun 30:2", "4,4", [1, 2]),
        ("--gun 30:1 --gun 30:1", "2,6", [0, 2]),
        ("--gun 30:1@1 --gun 30:1", "2,6", [1, 1]),
    ],
)
def test_guns_take_the_salvo_with_most_hits_unless_one_is_chosen(fire, guns, attack, down):
    assert each(fire(f"6 6 {guns}", attack=attack, defence="1,1"), "shot_down") == down


@rule("P13")
def test_a_gun_with_nothing_to_shoot_neither_rolls_nor_spends(fire):
    result = fire("6 --target Hornet --target-guns", attack=3, defence=1, gun=9)
    assert [weapon["left"] for weapon in result["target"]["weapons"][:2]] == [11, 12]


@rule("P14", "P15", "P16")
@pytest.mark.parametrize(
    ("options", "added"),
    [
        ("--counter 5,0", [5, 0]),
        ("--counter 1,2 --counter-wa=-2", [-1, -1]),
        ("--counter 3+3,0 --counter-wa 2,-1", [2, 0]),
        ("--counter 0,4 --counter-pod 'Hornet Swarm' --range 40", [0, 1]),
    ],
)
def test_counter_missiles_add_half_and_their_lowest_wa_to_one_salvo(fire, options, added):
    assert each(fire(f"6 6 {options}", defence="5,5"), "defence") == [20 + n for n in added]


@rule("P16")
def test_one_pod_cannot_split_its_fire(cli):
    line = "powersuit fire 6 6 6 --attack 15 --target Porcupine --counter 2,2,2"
    assert "can't split" in cli.refused(line)


@rule("P17", "P18")
@pytest.mark.parametrize(
    ("options", "zone"),
    [
        ("--counter 3,0 --range 10", None),
        ("--counter 2,2", {"kills": 1, "distance": None}),
        ("--counter 6,5 --range 5", {"kills": 2, "distance": 2}),
        ("--counter 6,6 --range 1", {"kills": 3, "distance": 0}),
        ("--counter 4,4 --counter-range 9,4 --range 20", {"kills": 2, "distance": 4}),
        ("--smoke --range 10", None),
    ],
)
def test_a_zone_pools_its_missiles_and_lies_half_way_or_at_the_shortest_range(fire, options, zone):
    assert fire(f"6 6 {options}")["zone"] == zone


def test_the_die_is_a_setting(cli, fire):
    assert each(fire("6 --ruling powersuit_die=2d6", attack=10), "attack") == [25]
    assert "13" in cli.refused(f"{BARE} --ruling powersuit_die=2d6 --roll attack=13")


def test_the_attack_bonus_is_the_pilots_skill_and_the_pods_wa(fire):
    result = fire("2 --attacker Colossus --target Hornet --pod tubes", attack=5, defence=5)
    assert (each(result, "attack"), each(result, "defence")) == ([5 + 14 + 1], [5 + 14])


def test_sp_comes_off_each_hit_and_wears_down(fire):
    result = fire("3 --target Porcupine --kills 3", attack=9, defence=1, location="2,3,4")
    assert limb(result, "torso") == (0, 10 - 0 - 1 - 2)


def test_a_destroyed_limb_loses_its_weapons_and_passes_damage_on(fire):
    result = fire("2 --target Porcupine --kills 6", attack=9, defence=1, location="5,5")
    assert (limb(result, "right arm"), limb(result, "torso")) == ((0, 0), (2, 7))
    assert [weapon["lost"] for weapon in result["target"]["weapons"]] == [False] * 3 + [True]


@pytest.mark.parametrize(
    ("target", "kills", "location", "out"),
    [("Lancer", 6, 1, True), ("Colossus", 10, 1, False), ("Colossus", 21, 2, True)],
)
def test_a_mech_survives_losing_its_head_and_a_suit_does_not(fire, target, kills, location, out):
    result = fire(f"1 --target {target} --kills {kills}", attack=9, defence=1, location=location)
    assert ("out" in " ".join(result["target"]["status"]).lower()) == out
