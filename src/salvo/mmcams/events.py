"""The events of an MMCAMS flight, and their wording."""

from typing import Final

from salvo.core.log import Happening, Place

MISSILE: Final = Happening("missile", "Missile {number}:", "M5", Place.LINE)
AMS_ENGAGED: Final = Happening(
    "ams engaged", "The AMS engages: ammunition roll {roll}, so {shots} and {heat} heat.", "M16"
)
LASER_AMS_ENGAGED: Final = Happening(
    "laser ams engaged", "The AMS engages, for {heat} heat.", "M12"
)
INTERCEPTED: Final = Happening(
    "intercepted", "AMS rolls {roll} and takes {removed} off; {left} left{becomes}.", "M13"
)
SHOT_DOWN: Final = Happening(
    "shot down", "AMS rolls {roll} and takes {removed} off: destroyed.", "M12"
)
DETONATED: Final = Happening("detonated", "Damage roll {roll}{bonus}: {hits}, {points}.", "M3")
STOOD_IN: Final = Happening(
    "stood in", "Damage roll {roll}{bonus}: {points}{capped} [stand_in = {ruling}].", "M14"
)
LAST_POINTS: Final = Happening("last points", "It does its {points} left, with no roll.", "M14")
STREAK_STRUCK: Final = Happening("streak struck", "It does its full {points}.", "M10")
DAMAGED_STREAK: Final = Happening("damaged streak", "It does its {points} left.", "M15")
NARC_RULING: Final = Happening("narc ruling", "It fires {how} [narc = {ruling}].", "M9")
SPENT: Final = Happening("spent", "Spends {ammunition}{heat} heat{left}.", "M6", Place.LINE)

INITIATIVE_ROLLED: Final = Happening(
    "initiative rolled", "Initiative: {side} rolls {roll}.", place=Place.LINE
)
INITIATIVE_SETTLED: Final = Happening("initiative settled", "{side} moves first.", place=Place.LINE)
PHASE_BEGAN: Final = Happening("phase began", "-- {phase} --", place=Place.HEADING)
TOOK_AIM: Final = Happening("took aim", "{unit} fires at {target}{how}.", place=Place.HEADING)
SHOTS_DECLARED: Final = Happening(
    "shots declared", "{unit} declares {shots} at {target}.", place=Place.HEADING
)
AMS_SWITCHED: Final = Happening(
    "ams switched", "{unit} switches its AMS {state}.", "M17", Place.HEADING
)
