"""The dice, against their definitions."""

import pytest

import salvo
from salvo.core.dice import D6, TWO_D6, Dice, Purpose, parse_die


def test_the_generator_gives_the_reference_output_of_xoshiro128_star_star():
    dice = Dice()
    dice.restore([1, 2, 3, 4])
    outputs = [11520, 0, 5927040, 70819200, 2031721883, 1637235492, 1287239034, 3734860849]
    outputs += [3729100597, 4258142804]
    assert [dice.lot(2**30) for _ in outputs] == [output >> 2 for output in outputs]


def test_every_bit_of_a_seed_and_of_a_stream_counts():
    starts = [Dice(0), *(Dice(1 << n) for n in range(64)), *(Dice(0, 1 << n) for n in range(32))]
    assert len({tuple(dice.state()) for dice in starts}) == len(starts)


def test_a_die_that_rolls_again_has_the_chances_of_its_rerolls():
    die = parse_die("d3!2")
    assert (die.faces, die.weights) == ([1, 2, 4, 5, 7, 8, 9], [9, 9, 3, 3, 1, 1, 1])
    dice = Dice(1)
    assert {dice.throw(die) for _ in range(500)} == set(die.faces)


@pytest.mark.parametrize("text", ["1d1", "10d6", "1d100", "d6!5", "d6!1"])
def test_a_die_within_the_limits_is_read(text):
    assert repr(parse_die(text)) == text


@pytest.mark.parametrize("text", ["0d6", "11d6", "d0", "d101", "d6!6", "2d6!1", "six"])
def test_a_die_beyond_the_limits_is_refused(text):
    with pytest.raises(salvo.SalvoError):
        parse_die(text)


@pytest.mark.parametrize("number", [-3, 0, 4, 7, 12])
def test_dice_with_no_log_count_a_margin_and_a_shortfall_from_the_roll(number):
    dice, twin, purpose = Dice(1), Dice(1), Purpose("any")
    for _ in range(50):
        assert (
            dice.margin(purpose, TWO_D6, number, 4)
            == sorted([0, twin.throw(TWO_D6) - number, 4])[1]
        )
        assert dice.shortfall(purpose, D6, number, 4) == sorted([0, number - twin.throw(D6), 4])[1]
        assert dice.reaches(purpose, number) == (twin.throw(TWO_D6) >= number)
