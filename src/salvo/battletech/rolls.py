"""What BattleTech rolls dice for. These names are the purposes of `--roll`."""

from typing import Final

from salvo.battletech.rules import BaseRules
from salvo.core.dice import D6, D12, TWO_D6, Die, Purpose

AMS: Final = Purpose("ams", "interception", defensive=True)
AMS_AMMO: Final = Purpose("ams-ammo", "interception", defensive=True)
TO_HIT: Final = Purpose("to-hit", "attack")
DAMAGE: Final = Purpose("damage", "landing")
LOCATION: Final = Purpose("location", "landing")
DIRECTION: Final = Purpose("scatter-direction", "landing")
DISTANCE: Final = Purpose("scatter-distance", "landing")
MINES: Final = Purpose("mines", "landing", in_turn=True)
CRITICAL: Final = Purpose("critical")
HALF: Final = Purpose("half", "slot")
SLOT: Final = Purpose("slot", "slot")
CASE: Final = Purpose("case", defensive=True)
CONSCIOUSNESS: Final = Purpose("consciousness", defensive=True)
PLASMA: Final = Purpose("plasma")
INITIATIVE: Final = Purpose("initiative", "initiative")
PILOTING: Final = Purpose("piloting")
FALL: Final = Purpose("fall")
SHUTDOWN: Final = Purpose("shutdown")
EXPLOSION: Final = Purpose("explosion")
UNJAM: Final = Purpose("unjam")


def purposes(rules: BaseRules, in_game: bool) -> dict[str, list[Die]]:
    """Return the dice that each purpose can use."""
    dice = {
        AMS.name: [TWO_D6, D6],  # 1d6 against a Narc pod or a Thunderbolt
        AMS_AMMO.name: [rules.ams_dice, rules.clan_ams_dice],
        TO_HIT.name: [TWO_D6],
        DAMAGE.name: [TWO_D6],
        LOCATION.name: [TWO_D6, D6] if in_game else [TWO_D6],
        CRITICAL.name: [TWO_D6],
        HALF.name: [D6],
        SLOT.name: [D12],
        CASE.name: [TWO_D6],
        CONSCIOUSNESS.name: [TWO_D6],
        DIRECTION.name: [D6],
        DISTANCE.name: [rules.thunder.scatter],
        PLASMA.name: [D6, TWO_D6],
    }
    if in_game:
        dice[FALL.name] = [D6]
        for purpose in (MINES, INITIATIVE, PILOTING, SHUTDOWN, EXPLOSION, UNJAM):
            dice[purpose.name] = [TWO_D6]
    return dice
