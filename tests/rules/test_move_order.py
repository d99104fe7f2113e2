"""Which side moves when."""

import pytest


@pytest.mark.parametrize(
    ("blue", "red", "order"),
    [
        (4, 2, "BBRBBR"),
        (2, 4, "BRRBRR"),
        (3, 2, "BRBBR"),
        (2, 3, "BRBRR"),
        (3, 1, "BBBR"),
        (4, 4, "BRBRBRBR"),
        (5, 3, "BRBBRBBR"),
        (1, 3, "BRRR"),
    ],
)
def test_a_side_moves_its_remaining_mechs_over_the_smallest_sides(game, blue, red, order):
    table = game(",".join(["Harrier"] * blue), ",".join(["Onager"] * red), None)
    waiting = {"B": list(range(1, blue + 1)), "R": list(range(blue + 1, blue + red + 1))}
    for side in order:
        assert table.state["due"][0] == side
        assert "Override" not in table(f"move {waiting[side].pop()}")
    assert table.state["phase"] == "fire"


def extra_side(units):
    return "[[sides]]\nunits = [" + ", ".join(['{ unit = "Harrier" }'] * units) + "]"


@pytest.mark.parametrize(
    ("rolls", "order"),
    [
        ("9,4,7", [1, 2, 0]),
        ("3,7,7,12,11", [0, 2, 1]),
        ("8,2,2,11,12", [1, 2, 0]),
        ("5,12,5,9,9,3,2", [2, 0, 1]),
        ("6,6,6,4,4,2,2,3", [2, 0, 1]),
    ],
)
def test_only_the_sides_that_tie_roll_again_and_only_for_their_own_places(game, rolls, order):
    table = game("Onager", "Ruffian", None, f"--roll initiative={rolls}", extra_side(1))
    sides = [table.unit(number)["side"] for number in "123"]
    assert table.state["order"] == [sides[index] for index in order]
    assert f"{sides[order[0]]} moves first" in table.opening


def test_each_of_three_sides_moves_in_every_round(game):
    rolls = "--roll initiative=2,3,4"
    table = game("Onager,Onager,Onager", "Ruffian,Ruffian", None, rolls, extra_side(5))
    for number in (1, 2, 6, 9, 3, 4, 5, 7, 8, 10):
        assert "Override" not in table(f"move {number}")


def test_the_last_of_three_sides_wins(game):
    table = game("Onager", "Ruffian", None, "--roll initiative=2,3,4", extra_side(1))
    assert "wins" not in table("set 2 destroyed yes")
    table("set 1 destroyed yes")
    assert table.state["winner"] == table.unit("3")["side"]


def test_a_mech_that_has_begun_its_move_finishes_it_in_its_own_time(game):
    table = game()
    table.set(2, "prone yes")
    assert "moves before Blue does" in table("stand 2", piloting=12)
    assert "Override" not in table("move 2 0506")


def test_a_mech_passes_once_in_a_phase(game):
    table = game()
    assert "Red to move" in table("pass 1")
    assert "already moved" in table.refused("pass 1")
    table.all("pass 2", "pass 1")
    assert "already finished" in table.refused("pass 1")
    assert "has finished firing" in table.refused("fire 1 2")
    assert "No fire is waiting" in table.refused("resolve")


def test_a_side_with_no_mech_able_to_move_is_left_out_of_the_count(game):
    rolls = "--roll initiative=2,3,4"
    table = game("Onager,Onager", "Ruffian", None, rolls, extra_side(2))
    table.set(5, "destroyed yes")
    table("end-turn", initiative="4,3,2")
    for number in (3, 1, 4, 2):
        assert "Override" not in table(f"move {number}")


def test_a_move_out_of_turn_takes_the_place_of_its_own_sides_next_move(game):
    table = game("Onager,Onager", "Ruffian,Ruffian", None, "--roll initiative=9,2")
    assert "Override" in table("move 1")
    for number in (3, 4, 2):
        assert "Override" not in table(f"move {number}")
