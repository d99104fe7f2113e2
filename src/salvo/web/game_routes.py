"""Whole games. They are the files that `salvo game` uses, so either can carry on from the other."""

import threading
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

from fastapi import APIRouter, Depends, Request, Response

from salvo.core.errors import InvalidError
from salvo.core.log import report
from salvo.referee.commands import VERBS, Command, Fire
from salvo.referee.game import Game
from salvo.reports.map_drawing import terrain_of
from salvo.web import requests
from salvo.web.context import Files, answer, answers
from salvo.web.library import Library
from salvo.web.once import RequestKey
from salvo.web.requests import Play

# Enough that one request works while another waits for the disk. With more, they would fight over
# the interpreter in no fair order, and the unlucky ones would take three times as long.
AT_ONCE = 3


async def _in_turn(request: Request) -> AsyncIterator[None]:
    async with request.app.state.turns:
        yield


router = APIRouter(prefix="/api/games", tags=["Games"], dependencies=[Depends(_in_turn)])

_creating = threading.Lock()


class _Seat:
    """An open game. Requests take turns at it, as its bots keep scratch tables."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.game: Game | None = None


@lru_cache(32)
def _seat(_: Path) -> _Seat:
    return _Seat()


@contextmanager
def _opened(files: Library, name: str) -> Iterator[Game]:
    path = files.game(name)
    seat = _seat(path)
    with seat.lock:
        if seat.game is None:
            seat.game = Game(path, files.find)
        yield seat.game


def _command(given: Any) -> Command:
    values = {name: getattr(given, name) for name in given.model_fields_set if name != "verb"}
    return VERBS[given.verb](**values)


@router.get("")
def list_games(files: Files) -> Response:
    """The saved games, the latest first."""
    games = [{"name": name, "saved": path.stat().st_mtime} for name, path in files.games().items()]
    return answer({"games": games})


@router.post("", status_code=201)
def new_game(
    body: requests.NewGame, request: Request, files: Files, key: RequestKey = None
) -> Response:
    """Start a game. If its name is taken, it gets a number."""
    # The file keeps the key through a restart, but can't see it reused for a game of another name.
    return answers(request).once(key, body, lambda: _start(body, files, key))


def _start(body: requests.NewGame, files: Library, key: str | None) -> Response:
    scenario = files.scenario(body.scenario, body.rules)
    numbered = {str(number): side.name for number, side in enumerate(scenario.sides, 1)}
    scenario = scenario.with_bots([numbered.get(side, side) for side in body.bots])
    scenario = scenario.with_own_dice([numbered.get(side, side) for side in body.own_dice])
    scenario = scenario.without_map() if body.no_map else scenario
    scenario = scenario.as_standard() if body.standard else scenario
    with _creating:
        path = files.new_game_path(body.name or scenario.name, key)
        game = Game.new(
            path, scenario, seed=body.seed, rolls=body.rolls, request=key, finder=files.find
        )
    return answer({**game.show().to_dict(), "game": path.stem}, 201)


@router.get("/{name}")
def show_game(name: str, files: Files, since: int | None = None) -> Response:
    """Where the game stands. With `since`, the answer is empty if that is still its revision."""
    with _opened(files, name) as game:
        if since is not None and since == game.revision():
            return Response(status_code=204)
        return answer(game.show().to_dict())


@router.post("/{name}/commands")
def play(name: str, body: Play, files: Files, key: RequestKey = None) -> Response:
    """Carry out a command, and save it. One made from a stale `revision` is refused with 409."""
    command = _command(body.command)
    with _opened(files, name) as game:
        outcome = game.play(command, rolls=body.rolls, revision=body.revision, request=key)
        return answer(outcome.to_dict())


@router.post("/{name}/preview")
def preview(name: str, body: Play, files: Files) -> Response:
    """The odds, heat, ammunition and risks of a fire command, with advice. Nothing changes."""
    command = _command(body.command)
    if not isinstance(command, Fire):
        raise InvalidError("Only fire has a preview.")
    with _opened(files, name) as game:
        return answer(game.preview(command).to_dict())


@router.get("/{name}/orders")
def orders(name: str, files: Files, unit: str | None = None) -> Response:
    """The commands that are legal now, for one unit or for all."""
    with _opened(files, name) as game:
        return answer({"orders": [command.to_dict() for command in game.show().orders(unit)]})


@router.post("/{name}/check")
def check(name: str, body: Play, files: Files) -> Response:
    """Why a command would be refused or logged as an override. Nothing changes."""
    with _opened(files, name) as game:
        why_not = game.why_not(_command(body.command))
    return answer({"legal": not why_not, "why_not": why_not})


@router.post("/{name}/undo")
def undo(name: str, body: requests.Rewind, files: Files, key: RequestKey = None) -> Response:
    """Take commands back."""
    with _opened(files, name) as game:
        return answer(game.undo(body.steps, revision=body.revision, request=key).to_dict())


@router.post("/{name}/redo")
def redo(name: str, body: requests.Rewind, files: Files, key: RequestKey = None) -> Response:
    """Put back what was undone."""
    with _opened(files, name) as game:
        return answer(game.redo(body.steps, revision=body.revision, request=key).to_dict())


@router.get("/{name}/log")
def log(name: str, files: Files, last: int | None = None, as_text: bool = False) -> Response:
    """Each command with its events and dice, or with `as_text` the report as text and Markdown."""
    with _opened(files, name) as game:
        found = game.log(last)
    texts = {"text": report(found.events), "markdown": found.markdown()} if as_text else None
    return answer(texts or found.to_dict())


@router.get("/{name}/map")
def board(name: str, files: Files) -> Response:
    """The map's hexes, row by row, and the rules that the game is played under."""
    with _opened(files, name) as game:
        game.revision()  # Reading the file notices if it now holds another game.
        found, changes = game.scenario.board, game.scenario.rules.differences()
    hexes = found and [
        (found.name(p), terrain_of(p), p.level, p.depth or p.building, p.roads) for p in found.hexes
    ]
    size = found and {"width": found.width, "height": found.height}
    fields = ["name", "terrain", "level", "depth_or_height", "roads"]
    return answer({**(size or {}), "fields": fields, "hexes": hexes, "rules": changes})


@router.get("/{name}/reach")
def reach(name: str, unit: str, files: Files) -> Response:
    """The hexes that a unit could move to now, with the facings that each gait allows there."""
    with _opened(files, name) as game:
        return answer({"hexes": game.show().reachable(unit)})


@router.get("/{name}/sight")
def sight(name: str, unit: str, target: str, files: Files) -> Response:
    """What a unit sees of another, or of a hex, and what is in the way."""
    with _opened(files, name) as game:
        return answer(game.show().sight(unit, target))
