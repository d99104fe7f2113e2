"""Units, maps, scenarios and rules: listing them, adding them and reading them."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from starlette.concurrency import run_in_threadpool

from salvo.core.errors import InvalidError, SalvoError
from salvo.formats import units
from salvo.formats.files import read_bytes
from salvo.formats.toml import parse_toml, toml_text
from salvo.referee.units import sheet_of
from salvo.reports.handout import handout
from salvo.reports.powersuit.sheet import SuitSheet
from salvo.web import requests
from salvo.web.context import Files, answer, answers
from salvo.web.guard import UPLOADS
from salvo.web.library import Library
from salvo.web.once import RequestKey

router = APIRouter(tags=["Files and rules"])

_BYTES = {
    "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
}


@router.get("/api/units")
def search_units(
    files: Files, search: str = "", rule_set: str = "", most: Annotated[int, Query(ge=1)] = 50
) -> Response:
    """The units whose name or weapons hold every word of the search."""
    found = [unit for unit in files.search(search) if rule_set in ("", unit["rule_set"])]
    return answer({"units": found[:most], "total": len(found)})


@router.post("/api/units/sheet")
def unit_sheet(body: requests.SheetWanted, files: Files) -> Response:
    """A unit's whole record sheet. A powersuit's comes with the `design` that it was made from."""
    found = files.find(body.unit, units.SUFFIXES, units.SHELF)
    sheet = sheet_of(found, requests.rules_of(body.rules), body.standard, body.load)
    design = {"design": sheet.suit.design.file} if isinstance(sheet, SuitSheet) else {}
    return answer(sheet.to_dict() | design)


@router.post("/api/units")
def save_suit(
    body: requests.SuitSaved, request: Request, files: Files, key: RequestKey = None
) -> Response:
    """Check and keep a unit of the powersuit game."""
    return answers(request).once(key, body, lambda: _save_suit(body, files))


def _save_suit(body: requests.SuitSaved, files: Library) -> Response:
    suit = units.build_suit(body.design, requests.rules_of({}), "The unit")
    name = body.replaces or f"{suit.name.replace('/', '-')}.toml"
    if body.replaces and not (name.endswith(".toml") and name in files.files("units")):
        raise InvalidError(f"{name} isn't a powersuit of yours, so it can't be replaced.")
    data = toml_text({"format": 1, **suit.design.file}).encode()
    return answer({"id": files.keep("units", name, data, replace=bool(body.replaces))})


@router.get("/api/library")
def library(files: Files) -> Response:
    """The maps, scenarios and rules files that can be named."""
    scenarios = [
        {"id": name, **_about(name, path)} for name, path in files.files("scenarios").items()
    ]
    rules = [{"id": name, **_changes(name, path)} for name, path in files.files("rules").items()]
    return answer({"maps": list(files.files("maps")), "scenarios": scenarios, "rules": rules})


def _changes(name: str, path: Any) -> dict[str, Any]:
    try:
        return {"changes": parse_toml(read_bytes(path), name)}
    except SalvoError as error:
        return {"changes": {}, "error": str(error)}


def _about(name: str, path: Any) -> dict[str, Any]:
    read = _changes(name, path)
    tables = {key.lower(): value for key, value in read["changes"].items()}
    return {
        "name": str(tables.get("name", name)),
        "about": str(tables.get("about", read.get("error", ""))),
        "rule_set": str(tables.get("rule_set", "")),
        "map": "map" in tables,
        "scripted": "script" in tables,
        "sides": _side_names(tables.get("sides")),
    }


def _side_names(sides: object) -> list[str]:
    """The file hasn't been checked, and a side needn't have a name."""
    rows = sides if isinstance(sides, list) else []
    return [
        str((isinstance(row, dict) and row.get("name")) or f"Side {number}")
        for number, row in enumerate(rows, 1)
    ]


@router.post(UPLOADS, openapi_extra={"requestBody": _BYTES})
async def upload(name: str, request: Request, files: Files, key: RequestKey = None) -> Response:
    """Add a .mtf, .board, .toml or .zip file. No file that is already here is overwritten."""
    data = await request.body()

    def add() -> Response:
        return answer({"files": files.add(name, data)})

    return await run_in_threadpool(answers(request).once, key, (name, hash(data)), add)


@router.post("/api/rules")
def rules_in_force(body: requests.HouseRules) -> Response:
    """The rules in a line each, the launchers, pods and tables, with these changes in force."""
    return answer(handout(requests.rules_of(body.rules)))


@router.post("/api/rules/file")
def rules_file(body: requests.HouseRules) -> Response:
    """These changes as the text of a rules file."""
    return answer({"text": toml_text({"format": 1, **requests.rules_of(body.rules).differences()})})
