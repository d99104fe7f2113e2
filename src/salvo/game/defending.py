"""A defender played by people: it stops the attack with a question until they have answered."""

from salvo.core.errors import IllegalError
from salvo.game.commands import Defend
from salvo.game.play import Question
from salvo.powersuit import orders
from salvo.powersuit.actions import can_respond, can_smoke, response_cost
from salvo.powersuit.attack import Defender
from salvo.powersuit.responding import best_guns
from salvo.powersuit.rules import PowersuitRules
from salvo.powersuit.salvos import Attack, Response
from salvo.powersuit.suit import Suit

_MOST_ADVICE = 8


class AskedDefender(Defender):
    def __init__(self, rules: PowersuitRules, choices: list[Defend]) -> None:
        self._rules = rules
        self._choices = choices

    def before_rolls(self, attack: Attack) -> Response:
        suit = attack.target
        assert suit is not None
        able = {
            "smoke": can_smoke(suit),
            "counter": suit.is_armed(True) and can_respond(suit, False),
        }
        choice = self._answer(attack, suit, "before", [name for name, can in able.items() if can])
        if choice.guns or choice.at:
            raise IllegalError("Guns are declared after the rolls. Defend with nothing for now.")
        if choice.using and not choice.counter:
            raise IllegalError("Pods are named, but no counter-missiles. Say how many they fire.")
        if choice.smoke:
            orders.refuse_without_smoke(suit)
        wanted = orders.parse_counters(choice.counter, len(attack.salvos)) if choice.counter else []
        return Response(choice.smoke, orders.choose_counters(suit, wanted, choice.using), [])

    def after_rolls(self, attack: Attack) -> Response:
        suit = attack.target
        assert suit is not None
        able = bool(best_guns(suit)) and can_respond(suit, False)
        choice = self._answer(attack, suit, "after", ["guns"] if able else [])
        if choice.smoke or choice.counter:
            raise IllegalError(
                "Smoke and counter-missiles come before the rolls. Only guns are left."
            )
        if not (choice.guns or choice.at or choice.using):
            return Response(False, [], [])
        return Response(
            False, [], orders.choose_guns(suit, choice.using, choice.at, len(attack.salvos))
        )

    def _answer(self, attack: Attack, suit: Suit, moment: str, options: list[str]) -> Defend:
        if not options:
            return Defend()
        if self._choices:
            return self._choices.pop(0)
        from salvo.referee.powersuit_advice import advice_for

        advice = advice_for(self._rules, attack, rolled=moment == "after")
        raise Question(
            {
                "unit": suit.name,
                "attacker": attack.attacker and attack.attacker.name,
                "moment": moment,
                "options": options,
                "cost": response_cost(suit),
                "salvos": [
                    {"size": salvo.size, "kills": salvo.kills}
                    | ({"attack": salvo.attack, "hits": salvo.hits} if moment == "after" else {})
                    for salvo in attack.salvos
                ],
                "advice": [option.to_dict() for option in advice.shortlist(_MOST_ADVICE)],
            }
        )
