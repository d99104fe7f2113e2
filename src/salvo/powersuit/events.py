"""The events of the powersuit game, and their wording."""

from typing import Final

from salvo.core.log import EventKind, Place

_LINE: Final = Place.LINE
_HEADING: Final = Place.HEADING

ATTACKED: Final = EventKind(
    "attacked",
    "{unit:?{unit}|The attacker} fires {linked:?linked {noun}s|a {noun}} of {salvos:labelled}"
    "{target:? at {target}}{distance:?, range {distance}}.",
    "P5",
    _HEADING,
)
FIRED_BLIND: Final = EventKind(
    "fired blind",
    "With {indirect:?no line of sight|the target in partial cover}, each attack is at "
    "{modifier:+d}.",
    "P1",
)
SMOKED: Final = EventKind(
    "smoked",
    "The defender launches smoke: {modifier} on each attack [smoke_modifier = {modifier}].",
    "P10",
    _LINE,
)
COUNTERED: Final = EventKind(
    "countered", "The defender fires {missiles:#counter-missile} at salvo {salvo}.", "P15", _LINE
)
POOLED: Final = EventKind("pooled", "The pods pool their fire, at the lowest WA.", "P16")
RESPONDED: Final = EventKind("responded", "That is its one response, for one action.", "P6")
SALVO_ROLLED: Final = EventKind(
    "salvo rolled",
    "{missiles:?Salvo|Burst} {number}: attack roll {roll} {bonus:+d}{modifier:added} = {total};",
    "P4",
    _LINE,
    "{missiles:?salvo|burst} {number}",
)
_DEFENDED: Final = (
    "defence roll {roll} {evasion:+d}{countered:? {countered:+d} for counter-missiles} = {total}:"
)
SALVO_EVADED: Final = EventKind("salvo evaded", _DEFENDED, "P4")
SALVO_COUNTERED: Final = EventKind("salvo countered", _DEFENDED, "P14")
SALVO_HIT: Final = EventKind("salvo hit", "{hits} of {size} hit{tie:?, as a tie is a miss}.", "P4")
GUNS_DECLARED: Final = EventKind(
    "guns declared", "Having seen the rolls, the defender fires {guns:#gun}.", "P7", _LINE
)
GUN_FIRED: Final = EventKind(
    "gun fired",
    "Gun {number} at salvo {salvo}: roll {roll} {bonus:+d} = {total} against {attack}: "
    "{down} down.",
    "P11",
    _LINE,
    "gun {number} at salvo {salvo}",
)
HITS_LEFT: Final = EventKind("hits left", "{left} of its hits left.", "P12")
GUN_HELD: Final = EventKind(
    "gun held", "Gun {number} has nothing left to shoot, and holds its fire.", "P13", _LINE
)
ZONE_MADE: Final = EventKind(
    "zone made", "{missiles:#counter-missile} leave a {kills}k Detonation Zone.", "P17", _LINE
)
ZONE_PLACED: Final = EventKind(
    "zone placed",
    "It lies {hexes:?{hexes:#hex} from the defender towards the attacker|in the defender's own hex}"
    "{where:? ({where})}, until the turn ends.",
    "P18",
)
ZONE_UNPLACED: Final = EventKind(
    "zone placed",
    "It lies half way to the attacker, but at most {most:#hex} from the defender, until the turn "
    "ends.",
    "P18",
)
NO_ZONE: Final = EventKind("no zone", "Too few counter-missiles for a zone.", "P17", _LINE)

STRUCK: Final = EventKind(
    "struck",
    "{salvo:?Hit {number} ({source} {salvo})|The {source}}: location roll {roll}, {kills}k to the "
    "{where}.",
    "",
    _LINE,
    "{salvo:?hit {number} ({source} {salvo})|the {source}}",
)
ABSORBED: Final = EventKind("absorbed", "SP {sp} to {sp_after}; kills {kills} to {kills_after}.")
LIMB_LOST: Final = EventKind("limb lost", "The {where} is destroyed.")
PASSED_ON: Final = EventKind("passed on", "{kills}k passes to the torso.")
PUT_OUT: Final = EventKind("put out", "{unit} is out.")

INITIATIVE_ROLLED: Final = EventKind(
    "initiative rolled",
    "Initiative: {unit} rolls {roll} {bonus:+d} = {total}.",
    "",
    _LINE,
    "{unit}",
)
ORDER_SETTLED: Final = EventKind("order settled", "Order: {order:commas}.", "", _LINE)
REPAID: Final = EventKind(
    "repaid", "{unit} borrowed {borrowed:#action}, and has {left} this turn.", "P8", _LINE
)
PAID: Final = EventKind("paid", "{unit} uses {action}.", "P8", _LINE)
RESERVED: Final = EventKind(
    "reserved", "{unit} reserves {actions:#action} for missile defence.", "P9", _HEADING
)
RESERVE_LOST: Final = EventKind(
    "reserve lost", "{unit} loses {actions:#action} that it reserved.", "P9", _HEADING
)
PASSED: Final = EventKind("passed", "{unit} gives up {actions:#action}.", "", _HEADING)
MOVED: Final = EventKind("moved", "{unit} moves{start:? from {start} to {end}}.", "", _HEADING)
ENTERED_ZONE: Final = EventKind(
    "entered zone", "It enters a {kills}k Detonation Zone{where:? in {where}}.", "P19", _LINE
)
IMMUNE: Final = EventKind("immune", "People on foot are immune to missiles.", "P3")
SIGHT_BLOCKED: Final = EventKind(
    "sight blocked", "The Detonation Zone in {where} blocks its sight.", "P20"
)
SAW_THROUGH: Final = EventKind(
    "saw through", "Its gravitic pipes see through the Detonation Zone in {where}.", "P20"
)
ZONES_FADED: Final = EventKind("zones faded", "The Detonation Zones vanish.", "P21", _HEADING)
