"""Puts the routes, the guard and the page together."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import segno
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles

import salvo
from salvo.core.errors import SalvoError
from salvo.core.words import listing
from salvo.game.records import StaleError
from salvo.web import attack_routes, game_routes, lab_routes, library_routes
from salvo.web.context import answer
from salvo.web.guard import LOOPBACK, Guard
from salvo.web.library import Library, MissingError
from salvo.web.once import Answers

_ABOUT = """The API behind Salvo's page, for bots and virtual tabletops too.

A refusal is `{"error": "..."}`, with 404 for something missing, 409 for a stale revision and 422
for the rest. With the header `Prefer: status=200` it comes with 200, and its real `status` in the
body. When the server is shared, send its token as `Authorization: Bearer TOKEN`.

Whatever changes something takes an `Idempotency-Key` header. If its answer is lost, send the
request again with the same key, and it won't act twice."""


_STATUSES: dict[type[Exception], int] = {MissingError: 404, StaleError: 409}
# What was wanted, by the first word of pydantic's name for a fault.
_WANTED = {
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "string": "text",
    **dict.fromkeys(("list", "sequence", "tuple", "is"), "a list"),
    **dict.fromkeys(("dict", "mapping", "model"), "an object"),
}
_REASONS = {
    "missing": "it must be given",
    "extra_forbidden": "there is no such key, and /openapi.json lists those that there are",
    "json_invalid": "it isn't valid JSON",
    "union_tag_not_found": "it needs a verb",
}


def _refuse(request: Request, status: int, error: str) -> Response:
    error = error.encode(errors="backslashreplace").decode()
    # A browser logs every 4xx as an error, and a move that the rules forbid isn't one.
    if request.headers.get("prefer") == "status=200":
        return answer({"error": error, "status": status})
    return answer({"error": error}, status)


async def _refused(request: Request, error: Exception) -> Response:
    return _refuse(request, _STATUSES.get(type(error), 422), str(error))


async def _malformed(request: Request, error: Exception) -> Response:
    assert isinstance(error, RequestValidationError)
    faults = error.errors()
    cause = faults[0].get("ctx", {}).get("error")
    if isinstance(cause, SalvoError):
        return _refuse(request, 422, str(cause))
    # A value that may be of several types has a fault for each. The deepest came nearest.
    paths = [_path_to(fault, error.body) for fault in faults]
    path = max((path for path in paths if path[: len(paths[0])] == paths[0]), key=len)
    here = [fault for fault, at in zip(faults, paths, strict=True) if at == path]
    wanted = dict.fromkeys(filter(None, (_wanted(fault["type"]) for fault in here)))
    reason = (
        f"it must be {listing(wanted, 'or')}"
        if wanted
        else _REASONS.get(here[0]["type"], here[0]["msg"])
    )
    name = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in path)
    return _refuse(request, 422, f"{name.removeprefix('.') or 'The request'}: {reason}.")


def _wanted(fault: str) -> str | None:
    mistyped = fault.endswith(("_type", "_parsing", "_from_float", "_str", "_instance_of"))
    return _WANTED.get(fault.partition("_")[0]) if mistyped else None


def _path_to(fault: Any, body: Any) -> list[str | int]:
    """Return the keys that lead to a fault. Pydantic puts the names of types among them."""
    source, *parts = fault["loc"]
    if source != "body":
        return list(parts)
    path = []
    for part in parts:
        keys = range(len(body)) if isinstance(body, list) else body
        if isinstance(body, dict | list) and part in keys:
            path.append(part)
            body = body[part]
    return path + parts[-1:] if fault["type"] == "missing" else path


def create_app(
    folder: Path,
    hosts: Collection[str] = LOOPBACK,
    token: str | None = None,
    link: str | None = None,
) -> FastAPI:
    """`link` is what other devices open, when the server is shared."""
    runs = lab_routes.Runs()

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        runs.stop()

    # FastAPI's documentation pages load scripts from elsewhere, so they are left out.
    app = FastAPI(
        title="Salvo",
        version=salvo.__version__,
        description=_ABOUT,
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
    )
    app.state.library, app.state.runs = Library(folder), runs
    app.state.answers = Answers()
    app.state.turns = asyncio.Semaphore(game_routes.AT_ONCE)
    app.add_exception_handler(SalvoError, _refused)
    app.add_exception_handler(RequestValidationError, _malformed)
    app.add_middleware(Guard, hosts=hosts, token=token)
    for routes in (attack_routes, game_routes, library_routes, lab_routes):
        app.include_router(routes.router)

    @app.get("/api/table", tags=["The table"])
    def table() -> Response:
        """The version, and when shared its link, with a QR code as rows of bits."""
        code = [list(row) for row in segno.make(link).matrix] if link else None
        return answer({"version": salvo.__version__, "link": link, "qr": code})

    # The registry on Windows may call scripts plain text, which a browser then won't run.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/", StaticFiles(directory=Path(__file__).parent / "static", html=True))
    return app
