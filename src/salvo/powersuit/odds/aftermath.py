"""What an attack may do to a whole unit: the referee, run on copies."""

from mypy_extensions import i64

from salvo.core.chances import Chances, Harm
from salvo.core.dice import Dice
from salvo.powersuit.attack import see_through
from salvo.powersuit.rules import HEAD, PowersuitRules
from salvo.powersuit.salvos import Attack, Response
from salvo.powersuit.suit import Suit


def harm_to(
    target: Suit, rules: PowersuitRules, attack: Attack, response: Response
) -> Chances[Harm]:
    def trial(dice: Dice) -> Harm:
        suit = Suit(target.design, target)
        see_through(dice, rules, attack.between(None, suit), response)
        breached: i64 = 0
        for limb in range(len(suit.kills)):
            if suit.kills[limb] < target.kills[limb]:
                breached |= 1 << limb
        return breached, not suit.kills[HEAD], suit.out

    return Chances(trial, 4 + sum([2 + int(salvo.size) // 8 for salvo in attack.salvos]))
