"""Which side moves when."""

import pytest


@pytest.mark.parametrize(
    ("blue", "red", "order"),
    [(4, 2, "BBRBBR"), (2, 4, "BRRBRR"), (3, 2, "BRBBR"), (2, 3, "BRBRR"), (3, 1, "BBBR")],
)
def test_a_side_moves_its_remaining_mechs_over_the_smallest_sides(game, blue, red, order):
    table = game(",".join(["Harrier"] * blue), ",".join(["Onager"] * red), None)
    waiting = {"B": list(range(1, blue + 1)), "R": list(range(blue + 1, blue + red + 1))}
    for side in order:
        assert table.state["due"][0] == side
        assert "Override" not in table(f"move {waiting[side].pop()}")
    assert table.state["phase"] == "fire"
