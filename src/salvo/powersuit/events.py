"""The events of a powersuit attack, and their wording."""

from typing import Final

from salvo.core.log import Happening, Place

ATTACKED: Final = Happening("attacked", "{attacker} fires {salvos}{at}.", "P5", Place.HEADING)
FIRED_BLIND: Final = Happening("fired blind", "With {reason}, each attack is at {modifier}.", "P1")
SMOKED: Final = Happening(
    "smoked",
    "The defender launches smoke: {modifier} on each attack [smoke_modifier = {modifier}].",
    "P10",
    Place.LINE,
)
COUNTERED: Final = Happening(
    "countered", "The defender fires {missiles} at salvo {salvo}.", "P15", Place.LINE
)
POOLED: Final = Happening("pooled", "The pods pool their fire, at the lowest WA.", "P16")
RESPONDED: Final = Happening("responded", "That is its one response, for one action.", "P6")
SALVO_ROLLED: Final = Happening(
    "salvo rolled", "{what} {number}: attack roll {roll}{working} = {total};", "P4", Place.LINE
)
SALVO_EVADED: Final = Happening("salvo evaded", "defence roll {roll}{working} = {total}:", "P4")
SALVO_COUNTERED: Final = Happening(
    "salvo countered", "defence roll {roll}{working} = {total}:", "P14"
)
SALVO_HIT: Final = Happening("salvo hit", "{hits} of {size} hit{note}.", "P4")
GUNS_DECLARED: Final = Happening(
    "guns declared", "Having seen the rolls, the defender fires {guns}.", "P7", Place.LINE
)
GUN_FIRED: Final = Happening(
    "gun fired",
    "Gun {number} at salvo {salvo}: roll {roll} {bonus} = {total} against {attack}: {down} down.",
    "P11",
    Place.LINE,
)
HITS_LEFT: Final = Happening("hits left", "{left} of its hits left.", "P12")
GUN_HELD: Final = Happening(
    "gun held", "Gun {number} has nothing left to shoot, and holds its fire.", "P13", Place.LINE
)
ZONE_MADE: Final = Happening(
    "zone made", "{missiles} leave a {kills}k Detonation Zone.", "P17", Place.LINE
)
ZONE_PLACED: Final = Happening("zone placed", "It lies {where}, until the turn ends.", "P18")
NO_ZONE: Final = Happening("no zone", "Too few counter-missiles for a zone.", "P17", Place.LINE)

STRUCK: Final = Happening(
    "struck", "{what}: location roll {roll}, {kills}k to the {where}.", place=Place.LINE
)
ABSORBED: Final = Happening("absorbed", "SP {sp} to {sp_after}; kills {kills} to {kills_after}.")
LIMB_LOST: Final = Happening("limb lost", "The {where} is destroyed.")
PASSED_ON: Final = Happening("passed on", "{kills}k passes to the torso.")
PUT_OUT: Final = Happening("put out", "{unit} is out.")

INITIATIVE_ROLLED: Final = Happening(
    "initiative rolled", "Initiative: {unit} rolls {roll} {bonus} = {total}.", place=Place.LINE
)
ORDER_SETTLED: Final = Happening("order settled", "Order: {order}.", place=Place.LINE)
REPAID: Final = Happening(
    "repaid", "{unit} borrowed {borrowed}, and has {left} this turn.", "P8", Place.LINE
)
PAID: Final = Happening("paid", "{unit} uses {action}.", "P8", Place.LINE)
RESERVED: Final = Happening(
    "reserved", "{unit} reserves {actions} for missile defence.", "P9", Place.HEADING
)
RESERVE_LOST: Final = Happening(
    "reserve lost", "{unit} loses {actions} that it reserved.", "P9", Place.HEADING
)
PASSED: Final = Happening("passed", "{unit} gives up {actions}.", place=Place.HEADING)
MOVED: Final = Happening("moved", "{unit} moves{how}.", place=Place.HEADING)
ENTERED_ZONE: Final = Happening(
    "entered zone", "It enters a {kills}k Detonation Zone{where}.", "P19", Place.LINE
)
IMMUNE: Final = Happening("immune", "People on foot are immune to missiles.", "P3")
SIGHT_BLOCKED: Final = Happening(
    "sight blocked", "The Detonation Zone in {where} blocks its sight.", "P20"
)
SAW_THROUGH: Final = Happening(
    "saw through", "Its gravitic pipes see through the Detonation Zone in {where}.", "P20"
)
ZONES_FADED: Final = Happening("zones faded", "The Detonation Zones vanish.", "P21", Place.HEADING)
