"""Who moves when."""

from librt.vecs import append, vec
from mypy_extensions import i64

from salvo.battletech import events, rolls
from salvo.battletech.unit.mech import Mech
from salvo.core.dice import TWO_D6, Dice


def roll_initiative(dice: Dice, sides: list[str], order: list[int]) -> None:
    """Each side rolls 2d6, and those that tie roll again. `order` gets the loser first."""
    number: i64 = len(sides)
    scores = [0] * len(sides)
    tied: i64 = (1 << number) - 1
    while tied:
        for side in range(number):
            # Each roll is a further digit of the score, so it orders only those that were level.
            scores[side] = scores[side] << 4
            if (tied >> side) & 1:
                dice.side, dice.missile = side, side + 1
                roll: int = dice.roll(rolls.INITIATIVE, TWO_D6)
                scores[side] = scores[side] + roll
                if dice.log:
                    dice.log.add(events.INITIATIVE_ROLLED, side=sides[side])
        tied = 0
        for side in range(number):
            rank: i64 = 0
            for other in range(number):
                rank += 1 if scores[other] < scores[side] else 0
                if other != side and scores[other] == scores[side]:
                    tied |= 1 << side
            order[rank] = side
    if dice.log:
        dice.log.add(events.INITIATIVE_SETTLED, side=sides[order[0]])


def moving_order(order: list[int], mechs: list[Mech]) -> vec[i64]:
    """Return the side of each move.

    In each round a side moves its remaining mechs over the smallest side's, rounded down.
    """
    left = vec[i64]([0] * len(order))
    for mech in mechs:
        if mech.able and not mech.acted:
            left[mech.team] += 1
    rounds: i64 = len(mechs)
    for number in left:
        if 0 < number < rounds:
            rounds = number
    moves = vec[i64]()
    while rounds:
        for each in order:
            side: i64 = each
            for _ in range(left[side] // rounds):
                moves = append(moves, side)
                left[side] -= 1
        rounds -= 1
    return moves
