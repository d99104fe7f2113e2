"""One attack with no game: its odds, advice on it, and firing it."""

from typing import Any

from fastapi import APIRouter, Response

from salvo.core.errors import InvalidError
from salvo.formats import units
from salvo.referee.battletech.attack import MmcamsAttack
from salvo.referee.powersuit.attack import PowersuitAttack
from salvo.referee.units import sheet_of
from salvo.web import requests
from salvo.web.context import Files, answer
from salvo.web.library import Library

router = APIRouter(prefix="/api", tags=["One attack"])


def _fields(body: Any, files: Library, *others: str) -> dict[str, Any]:
    """Return an attack's fields, with its rules and units looked up."""
    given = {name: getattr(body, name) for name in body.model_fields_set if name not in others}
    rules = given["rules"] = requests.rules_of(body.rules)
    for role in ("attacker", "target"):
        if given.get(role) is not None:
            given[role] = sheet_of(files.find(given[role], units.SUFFIXES, units.SHELF), rules)
    return given


@router.post("/mmcams/odds")
def mmcams_odds(body: requests.MmcamsQuestion, files: Files, exact: bool = False) -> Response:
    """The exact odds, with the keys of `salvo mmcams odds --json`."""
    return answer(MmcamsAttack(**_fields(body, files)).odds().to_dict(exact))


@router.post("/mmcams/fire")
def mmcams_fire(body: requests.MmcamsOrder, files: Files) -> Response:  # type: ignore[valid-type]
    """Resolve the attack, with the keys of `salvo mmcams fire --json`."""
    return _fired(MmcamsAttack(**_fields(body, files, *requests.DICE)), body)


@router.post("/mmcams/advise")
def mmcams_advise(body: requests.MmcamsDoubt, files: Files) -> Response:  # type: ignore[valid-type]
    """The best expected damage at each level of heat."""
    return _advised(MmcamsAttack, body, files, "sinks", "all_weapons")


@router.post("/powersuit/odds")
def powersuit_odds(body: requests.PowersuitQuestion, files: Files, exact: bool = False) -> Response:
    """The exact odds, with the keys of `salvo powersuit odds --json`."""
    return answer(PowersuitAttack(**_fields(body, files)).odds().to_dict(exact))


@router.post("/powersuit/fire")
def powersuit_fire(body: requests.PowersuitOrder, files: Files) -> Response:  # type: ignore[valid-type]
    """Resolve the attack, with the keys of `salvo powersuit fire --json`."""
    return _fired(PowersuitAttack(**_fields(body, files, *requests.DICE)), body)


@router.post("/powersuit/advise")
def powersuit_advise(body: requests.PowersuitDoubt, files: Files) -> Response:  # type: ignore[valid-type]
    """Every legal response, by the damage to expect."""
    return _advised(PowersuitAttack, body, files, "no_smoke")


def _fired(attack: MmcamsAttack | PowersuitAttack, body: Any) -> Response:
    """With own dice or `answers`, it may stop at a `question`. Send it again with one more."""
    if body.answers is None and not body.own_dice:
        return answer(attack.fire(seed=body.seed, rolls=body.rolls).to_dict())
    if body.answers and body.seed is None:
        raise InvalidError("Answers go with the seed that came with the first question.")
    step = attack.step(body.answers or (), seed=body.seed, rolls=body.rolls, own_dice=body.own_dice)
    return answer({"question": None, **step.to_dict()})


def _advised(kind: Any, body: Any, files: Library, *options: str) -> Response:
    attack = kind(**_fields(body, files, *options))
    return answer(attack.advise(**{name: getattr(body, name) for name in options}).to_dict())
