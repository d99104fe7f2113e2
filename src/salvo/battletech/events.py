"""The events of a BattleTech attack, and their wording."""

from typing import Final

from salvo.core.log import Happening, Place

DECLARED: Final = Happening("declared", "{flight}, needing {needed}{working}.", "M1", Place.HEADING)
GUIDED: Final = Happening("guided", "{system} gives {bonus} on the damage roll.", "M8")
UNGUIDED: Final = Happening("unguided", "{reason}.", "M8")
AMS_IDLE: Final = Happening("ams idle", "The AMS doesn't engage: {reason}.", "M17")
KEPT_STANDARD: Final = Happening("kept standard", "It keeps its standard rules.", "M20")

FIRED: Final = Happening("fired", "Fires:", place=Place.LINE)
HIT: Final = Happening("hit", "Needs {needed}, rolls {roll}: hit.", "M2")
MISSED: Final = Happening("missed", "Needs {needed}, rolls {roll}: miss.", "M2")
LOCKED: Final = Happening("locked", "Needs {needed}, rolls {roll}: locked on.", "M10")
NOT_LOCKED: Final = Happening(
    "not locked", "Needs {needed}, rolls {roll}: no lock, so nothing is spent.", "M10"
)
HELD: Final = Happening("held", "Doesn't try, as {reason}.", "M10")
JAMMED: Final = Happening("jammed", "The weapon jams.")
CLUSTERED: Final = Happening("clustered", "Missile Hits roll {roll}{modifier}: {hits} of {size}.")
STREAKED: Final = Happening("streaked", "Counts as a roll of 11{modifier}: {hits} of {size}.")
AMS_FIRED: Final = Happening("ams fired", "The AMS engages, for {shots} and {heat} heat.")
AMS_SHOT_DOWN: Final = Happening(
    "ams shot down",
    "The AMS rolls {roll} and shoots down up to {down} [standard_ams = 1990s], "
    "for {shots} and {heat} heat.",
)
SINGLE_STOPPED: Final = Happening("single stopped", "AMS rolls {roll}: destroyed.")
SINGLE_PASSED: Final = Happening("single passed", "AMS rolls {roll}: it gets through.")
HEATED: Final = Happening("heated", "The target gains {heat} heat.")
HEAT_ROLLED: Final = Happening("heat rolled", "Rolls {roll}: the target gains {heat} heat.")
GROUPED: Final = Happening("grouped", "Group {number}:", place=Place.LINE)

LOCATED: Final = Happening("located", "Location roll {roll}: {points} to the {where}.", "M4")
COVERED: Final = Happening(
    "covered", "Location roll {roll}: the {where} is behind cover, which takes the hit."
)
BEACON_LEFT: Final = Happening(
    "beacon left", "It leaves a beacon, which counts from next turn.", "M9"
)
ARMOUR_LOST: Final = Happening("armour lost", "{layer} {before} to {after}.")
STRUCTURE_LOST: Final = Happening("structure lost", "Structure {before} to {after}.")
SECTION_LOST: Final = Happening("section lost", "The {where} is destroyed.")
ARM_LOST: Final = Happening("arm lost", "The {where} goes with it.")
TRANSFERRED: Final = Happening("transferred", "{points} on to the {where}.")
CRITICAL_ROLLED: Final = Happening("critical rolled", "Critical roll {roll}{why}: {result}.")
CRITICAL_HIT: Final = Happening("critical hit", "Slot roll {roll}: {part} in the {where}.")
CRITICAL_PASSED: Final = Happening("critical passed", "Nothing is left to hit in the {where}.")
CRITICAL_CANCELLED: Final = Happening("critical cancelled", "CASE II rolls {roll}: cancelled.")
CRITICAL_STANDS: Final = Happening("critical stands", "CASE II rolls {roll}: it stands.")
BIN_EMPTY: Final = Happening("bin empty", "The bin is empty, so nothing happens.", "M18")
EXPLODED: Final = Happening("exploded", "{part} explodes for {points}{working}.", "M18")
VENTED: Final = Happening("vented", "{case} vents the other {points}.")
WOUNDED: Final = Happening("wounded", "The pilot takes wound {wounds}.")
STAYED_AWAKE: Final = Happening("stayed awake", "Needs {needed} to stay conscious, rolls {roll}.")
KNOCKED_OUT: Final = Happening(
    "knocked out", "Needs {needed} to stay conscious, rolls {roll}: knocked out."
)
DESTROYED: Final = Happening("destroyed", "{unit} is destroyed: {fate}.")

SCATTERED: Final = Happening("scattered", "Scatter rolls {roll}: {steps} to the {way}.", "M11")
MINES_LAID: Final = Happening("mines laid", "Lays {laid} in {where}: a field of {strength}.", "M11")
MINES_LOST: Final = Happening("mines lost", "The mines are lost off the map.", "M11")
MINES_CLEARED: Final = Happening(
    "mines cleared", "Needs {needed} to clear, rolls {roll}: {where} is clear.", "M11"
)
MINES_STAYED: Final = Happening(
    "mines stayed", "Needs {needed} to clear, rolls {roll}: the field stays.", "M11"
)

MOVED: Final = Happening("moved", "{unit} {how}.", place=Place.HEADING)
ROSE: Final = Happening("rose", "{unit} tries to stand.", place=Place.HEADING)
STOOD: Final = Happening("stood", "It stands{facing}.", place=Place.LINE)
MINES_TRIGGERED: Final = Happening(
    "mines triggered",
    "The field of {strength}{where} goes off on {needed}: rolls {roll}, and does.",
    "M11",
    Place.LINE,
)
MINES_PASSED: Final = Happening(
    "mines passed",
    "The field of {strength}{where} goes off on {needed}: rolls {roll}, and doesn't.",
    "M11",
    Place.LINE,
)
HALTED: Final = Happening("halted", "Its move ends{where}.", place=Place.LINE)
KEPT_FOOTING: Final = Happening(
    "kept footing",
    "{unit} pilots for {reason}: needs {needed}, rolls {roll}, and passes.",
    place=Place.LINE,
)
LOST_FOOTING: Final = Happening(
    "lost footing",
    "{unit} pilots for {reason}: needs {needed}, rolls {roll}, and fails.",
    place=Place.LINE,
)
FELL: Final = Happening(
    "fell", "{unit} falls. Fall roll {roll}: on its {side}, for {points}.", place=Place.LINE
)
STRUCK_AT: Final = Happening(
    "struck at", "{unit} {blow} at {target}, needing {needed}{working}.", place=Place.HEADING
)
BLOW: Final = Happening("blow", "Blow:", place=Place.LINE)
DAMAGE_ENTERED: Final = Happening("damage entered", "Damage:", place=Place.LINE)
HEAT_SETTLED: Final = Happening(
    "heat settled",
    "{unit}: heat {before} + {gained} - {shed} shed = {after}.",
    place=Place.LINE,
)
SHUTDOWN_AVOIDED: Final = Happening(
    "shutdown avoided", "Its power holds on {needed}: rolls {roll}, and does."
)
SHUTDOWN_ROLLED: Final = Happening(
    "shutdown rolled", "Its power holds on {needed}: rolls {roll}, and fails."
)
SHUT_DOWN: Final = Happening("shut down", "It shuts down.")
RESTARTED: Final = Happening("restarted", "It restarts.")
AMMUNITION_HELD: Final = Happening(
    "ammunition held", "Its ammunition holds on {needed}: rolls {roll}, and does."
)
COOKED_OFF: Final = Happening(
    "cooked off", "Its ammunition holds on {needed}: rolls {roll}, and doesn't."
)
OVERHEATED_PILOT: Final = Happening("overheated pilot", "With life support hit, the heat hurts.")
WOKE: Final = Happening(
    "woke", "The pilot of {unit} wakes on {needed}: rolls {roll}, and {does}.", place=Place.LINE
)
UNJAMMED: Final = Happening(
    "unjammed",
    "{unit} clears its {weapon} on {needed}: rolls {roll}, and {does}.",
    place=Place.HEADING,
)
CRIPPLED: Final = Happening("crippled", "{unit} can no longer fight.", place=Place.LINE)
