"""The events of an MMCAMS flight, and their wording."""

from typing import Final

from salvo.core.log import EventKind, Place

MISSILE: Final = EventKind("missile", "Missile {number}:", "M5", Place.LINE, "missile {number}")
AMS_ENGAGED: Final = EventKind(
    "ams engaged",
    "The AMS engages: ammunition roll {roll}, so {shots:#shot} and {heat} heat.",
    "M16",
)
LASER_AMS_ENGAGED: Final = EventKind(
    "laser ams engaged", "The AMS engages, for {heat} heat.", "M12"
)
INTERCEPTED: Final = EventKind(
    "intercepted",
    "AMS rolls {roll} and takes {removed:#point} off; {left} left"
    "{stand_in:?, so it {by_column:?rolls on the {stand_in} column|counts as an {stand_in}}}.",
    "M13",
)
SHOT_DOWN: Final = EventKind(
    "shot down", "AMS rolls {roll} and takes {removed:#point} off: destroyed.", "M12"
)
DETONATED: Final = EventKind(
    "detonated", "Damage roll {roll}{bonus:added}: {hits:#table hit}, {points:#point}.", "M3"
)
STOOD_IN: Final = EventKind(
    "stood in",
    "Damage roll {roll}{bonus:added}: {points:#point}{uncapped:?, down from {uncapped}} "
    "[stand_in = {ruling}].",
    "M14",
)
LAST_POINTS: Final = EventKind(
    "last points", "It does its {points:#point} left, with no roll.", "M14"
)
STREAK_STRUCK: Final = EventKind("streak struck", "It does its full {points:#point}.", "M10")
DAMAGED_STREAK: Final = EventKind("damaged streak", "It does its {points:#point} left.", "M15")
NARC_RULING: Final = EventKind(
    "narc ruling",
    "It fires {pod:?a harmless pod|as an SRM, and each hit leaves a beacon} [narc = {ruling}].",
    "M9",
)
KEPT_STANDARD: Final = EventKind("kept standard", "It keeps its standard rules.", "M20")
