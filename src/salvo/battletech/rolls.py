"""What BattleTech rolls dice for. These names are the purposes of `--roll`."""

from typing import Final

from salvo.battletech.rules import BaseRules
from salvo.core.dice import D6, TWO_D6, Die, Purpose

AMS: Final = Purpose("ams", together=True)
AMS_AMMO: Final = Purpose("ams-ammo")
TO_HIT: Final = Purpose("to-hit", together=True)
DAMAGE: Final = Purpose("damage", together=True)
LOCATION: Final = Purpose("location", together=True)
CRITICAL: Final = Purpose("critical")
SLOT: Final = Purpose("slot")
CASE: Final = Purpose("case")
CONSCIOUSNESS: Final = Purpose("consciousness")
PLASMA: Final = Purpose("plasma")
DIRECTION: Final = Purpose("scatter-direction", together=True)
DISTANCE: Final = Purpose("scatter-distance", together=True)
MINES: Final = Purpose("mines")
INITIATIVE: Final = Purpose("initiative")
PILOTING: Final = Purpose("piloting")
FALL: Final = Purpose("fall")
SHUTDOWN: Final = Purpose("shutdown")
EXPLOSION: Final = Purpose("explosion")
UNJAM: Final = Purpose("unjam")

D12: Final = Die(1, 12)


def purposes(rules: BaseRules, in_game: bool) -> dict[str, list[Die]]:
    """Return the dice that each purpose can use."""
    dice = {
        AMS.name: [TWO_D6, D6],  # 1d6 against a Narc pod or a Thunderbolt
        AMS_AMMO.name: [rules.ams_dice, rules.clan_ams_dice],
        TO_HIT.name: [TWO_D6],
        DAMAGE.name: [TWO_D6],
        LOCATION.name: [TWO_D6, D6] if in_game else [TWO_D6],
        CRITICAL.name: [TWO_D6],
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
