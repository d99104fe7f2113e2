"""The events of the BattleTech game, and their wording."""

from typing import Final

from salvo.core.log import EventKind, Place

_LINE: Final = Place.LINE
_HEADING: Final = Place.HEADING

FLIGHT: Final = "{weapon}{mounted:? ({mounted})}{number:?: {number:#{noun}}}{rounds:?, {rounds}}"
NEEDING: Final = ", needing {needed}{modifiers:working}."

INITIATIVE_ROLLED: Final = EventKind(
    "initiative rolled", "Initiative: {side} rolls {roll}.", "", _LINE, "{side}"
)
INITIATIVE_SETTLED: Final = EventKind("initiative settled", "{side} moves first.", "", _LINE)
PHASE_BEGAN: Final = EventKind("phase began", "-- {phase} --", "", _HEADING)
PASSED: Final = EventKind("passed", "{unit} does no more in the {phase} phase.", "", _HEADING)
SKIPPED: Final = EventKind("skipped", "Not moved this turn: {units:list}.", "", _HEADING)

TOOK_AIM: Final = EventKind(
    "took aim",
    "{unit} fires at {target}{distance:?, range {distance}}{side:?, from the {side}}"
    "{twist:?, torso twisted {twist}}{guide:?, indirectly, guided by {guide}}.",
    place=_HEADING,
)
SHOTS_DECLARED: Final = EventKind(
    "shots declared", "{unit} declares {shots:#weapon} at {target}.", "", _HEADING
)
AMS_SWITCHED: Final = EventKind(
    "ams switched", "{unit} switches its AMS {on:?on|off}.", "M17", _HEADING
)
DECLARED: Final = EventKind(
    "declared", FLIGHT + NEEDING, "M1", _HEADING, "{unit:?{unit}: }{weapon}{mounted:? ({mounted})}"
)
GUIDED: Final = EventKind("guided", "{system} gives {bonus:+d} on the damage roll.", "M8")
UNGUIDED: Final = EventKind("unguided", "{reason}.", "M8")
AMS_IDLE: Final = EventKind(
    "ams idle", "The AMS doesn't engage: {reason}{ruling:? [ams_flights = {ruling}]}.", "M17"
)
SPENT: Final = EventKind(
    "spent",
    "Spends {noun:?{rounds:#{noun}} and }{heat} heat{counted:?; {left} left}.",
    "M6",
    _LINE,
)

FIRED: Final = EventKind("fired", "Fires:", "", _LINE)
HIT: Final = EventKind("hit", "Needs {needed}, rolls {roll}: hit.", "M2")
MISSED: Final = EventKind("missed", "Needs {needed}, rolls {roll}: miss.", "M2")
LOCKED: Final = EventKind("locked", "Needs {needed}, rolls {roll}: locked on.", "M10")
NOT_LOCKED: Final = EventKind(
    "not locked", "Needs {needed}, rolls {roll}: no lock, so nothing is spent.", "M10"
)
HELD: Final = EventKind(
    "held", "Doesn't try, as {enough:?the limit on locks is reached|the ammunition is gone}.", "M10"
)
JAMMED: Final = EventKind("jammed", "The weapon jams.")
CLUSTERED: Final = EventKind(
    "clustered", "Missile Hits roll {roll}{modifier:added}: {hits} of {size}."
)
STREAKED: Final = EventKind("streaked", "Counts as a roll of 11{modifier:added}: {hits} of {size}.")
AMS_FIRED: Final = EventKind("ams fired", "The AMS engages, for {shots:#shot} and {heat} heat.")
AMS_SHOT_DOWN: Final = EventKind(
    "ams shot down",
    "The AMS rolls {roll} and shoots down up to {down} [standard_ams = 1990s], "
    "for {shots:#shot} and {heat} heat.",
)
SINGLE_STOPPED: Final = EventKind("single stopped", "AMS rolls {roll}: destroyed.")
SINGLE_PASSED: Final = EventKind("single passed", "AMS rolls {roll}: it gets through.")
HEATED: Final = EventKind("heated", "The target gains {heat} heat.")
HEAT_ROLLED: Final = EventKind("heat rolled", "Rolls {roll}: the target gains {heat} heat.")
GROUPED: Final = EventKind("grouped", "Group {number}:", "", _LINE, "group {number}")

LOCATED: Final = EventKind("located", "Location roll {roll}: {damage:#point} to the {where}.", "M4")
COVERED: Final = EventKind(
    "covered", "Location roll {roll}: the {where} is behind cover, which takes the hit."
)
BEACON_LEFT: Final = EventKind(
    "beacon left", "It leaves a beacon, which counts from next turn.", "M9"
)
ARMOUR_LOST: Final = EventKind("armour lost", "{rear:?Rear armour|Armour} {before} to {after}.")
STRUCTURE_LOST: Final = EventKind("structure lost", "Structure {before} to {after}.")
SECTION_LOST: Final = EventKind("section lost", "The {where} is destroyed.")
ARM_LOST: Final = EventKind("arm lost", "The {where} goes with it.")
TRANSFERRED: Final = EventKind(
    "transferred", "{points:#point} {several:?pass|passes} on to the {where}."
)
CRITICAL_ROLLED: Final = EventKind(
    "critical rolled",
    "Critical roll {roll}{through_armour:? through armour}: {hits:?{hits:#critical hit}|none}.",
    about="the {where} of {unit}",
)
BLOWN_OFF: Final = EventKind(
    "critical rolled",
    "Critical roll {roll}{through_armour:? through armour}: the {where} is blown off.",
    about="the {where} of {unit}",
)
CRITICAL_HIT: Final = EventKind(
    "critical hit", "Slot roll {roll}: {parts:list} in the {where}.", about="the {where} of {unit}"
)
CRITICAL_PASSED: Final = EventKind("critical passed", "Nothing is left to hit in the {where}.")
CRITICAL_CANCELLED: Final = EventKind("critical cancelled", "CASE II rolls {roll}: cancelled.")
CRITICAL_STANDS: Final = EventKind("critical stands", "CASE II rolls {roll}: it stands.")
BIN_EMPTY: Final = EventKind("bin empty", "The bin is empty, so nothing happens.", "M18")
EXPLODED: Final = EventKind(
    "exploded", "{part} explodes for {points:#point}{rounds:? ({rounds} x {each})}.", "M18"
)
VENTED: Final = EventKind("vented", "{case} vents the other {points:#point}.")
WOUNDED: Final = EventKind("wounded", "The pilot takes wound {wounds}.")
_AWAKE: Final = "Needs {needed} to stay conscious, rolls {roll}"
STAYED_AWAKE: Final = EventKind("stayed awake", _AWAKE + ".", about="the pilot of {unit}")
KNOCKED_OUT: Final = EventKind(
    "knocked out", _AWAKE + ": knocked out.", about="the pilot of {unit}"
)
DESTROYED: Final = EventKind("destroyed", "{unit} is destroyed: {fate}.")

SCATTERED: Final = EventKind("scattered", "Scatter rolls {roll}: {steps:#hex} to the {way}.", "M11")
MINES_LAID: Final = EventKind(
    "mines laid", "Lays {laid:#mine} in {where}: a field of {strength}.", "M11"
)
MINES_LOST: Final = EventKind("mines lost", "The mines are lost off the map.", "M11")
MINES_CLEARED: Final = EventKind(
    "mines cleared", "Needs {needed} to clear, rolls {roll}: {where} is clear.", "M11"
)
MINES_STAYED: Final = EventKind(
    "mines stayed", "Needs {needed} to clear, rolls {roll}: the field stays.", "M11"
)
_FIELD: Final = "field of {strength}{where:? in {where}}"
_SET_OFF: Final = "The " + _FIELD + " goes off on {needed}: rolls {roll}, and "
MINES_TRIGGERED: Final = EventKind(
    "mines triggered", _SET_OFF + "does.", "M11", _LINE, "{unit} in the " + _FIELD
)
MINES_PASSED: Final = EventKind(
    "mines passed", _SET_OFF + "doesn't.", "M11", _LINE, "{unit} in the " + _FIELD
)

STAYED: Final = EventKind("moved", "{unit} stays where it is.", "", _HEADING)
WENT: Final = EventKind("moved", "{unit} {gait}s {hexes:#hex}.", "", _HEADING)
MOVED: Final = EventKind(
    "moved",
    "{unit} {end:?{gait}s {hexes:#hex} from {start} to {end}|turns in {start}},"
    "{detour:? by way of {detour:list},} facing {facing}, for {points} MP.",
    place=_HEADING,
)
ROSE: Final = EventKind("rose", "{unit} tries to stand.", "", _HEADING)
STOOD: Final = EventKind("stood", "It stands{facing:?, facing {facing}}.", "", _LINE)
HALTED: Final = EventKind("halted", "Its move ends in {where}.", "", _LINE)
_PILOTS: Final = "{unit} pilots for {reason}: needs {needed}, rolls {roll}, and "
KEPT_FOOTING: Final = EventKind("kept footing", _PILOTS + "passes.", "", _LINE, "{unit}: {reason}")
LOST_FOOTING: Final = EventKind("lost footing", _PILOTS + "fails.", "", _LINE, "{unit}: {reason}")
FELL: Final = EventKind(
    "fell",
    "{unit} falls{levels:? {levels:#level}}. Fall roll {roll}: on its {side}, for {points:#point}.",
    "",
    _LINE,
    "the fall of {unit}",
)
STRUCK_AT: Final = EventKind(
    "struck at",
    "{unit} {verb} with its {limb} at {target}" + NEEDING,
    "",
    _HEADING,
    "{unit}: {style} with its {limb}",
)
BLOW: Final = EventKind("blow", "Blow:", "", _LINE)
DAMAGE_ENTERED: Final = EventKind("damage entered", "Damage:", "", _LINE, "the damage to {unit}")

HEAT_SETTLED: Final = EventKind(
    "heat settled",
    "{unit}: heat {before} + {gained} - {shed} shed = {after}.",
    "",
    _LINE,
    "{unit} at heat {after}",
)
_POWER: Final = "Its power holds on {needed}: rolls {roll}, and "
SHUTDOWN_AVOIDED: Final = EventKind("shutdown avoided", _POWER + "does.")
SHUTDOWN_ROLLED: Final = EventKind("shutdown rolled", _POWER + "fails.")
SHUT_DOWN: Final = EventKind("shut down", "It shuts down.")
RESTARTED: Final = EventKind("restarted", "It restarts.")
_HOLDS: Final = "Its ammunition holds on {needed}: rolls {roll}, and "
AMMUNITION_HELD: Final = EventKind("ammunition held", _HOLDS + "does.")
COOKED_OFF: Final = EventKind("cooked off", _HOLDS + "doesn't.")
OVERHEATED_PILOT: Final = EventKind("overheated pilot", "With life support hit, the heat hurts.")
_AND_DOES: Final = " on {needed}: rolls {roll}, and {passed:?does|doesn't}."
WOKE: Final = EventKind(
    "woke", "The pilot of {unit} wakes" + _AND_DOES, "", _LINE, "waking the pilot of {unit}"
)
UNJAMMED: Final = EventKind(
    "unjammed", "{unit} clears its {weapon}" + _AND_DOES, "", _HEADING, "{unit}: {weapon}"
)
CRIPPLED: Final = EventKind("crippled", "{unit} can no longer fight.", "", _LINE)
