"""Puts the routes, the guard and the page together."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from pathlib import Path

import segno
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles

import salvo
from salvo.core.errors import SalvoError
from salvo.game.game import StaleError
from salvo.web import attack_routes, game_routes, lab_routes, library_routes
from salvo.web.context import answer
from salvo.web.guard import LOOPBACK, Guard
from salvo.web.library import Library, MissingError

_ABOUT = """The API behind Salvo's page, for bots and virtual tabletops too.

A refusal is `{"error": "..."}`, with 404 for something missing, 409 for a stale revision and 422
for the rest. With the header `Prefer: status=200` it comes with 200, and its real `status` in the
body. When the server is shared, send its token as `Authorization: Bearer TOKEN`."""


_STATUSES: dict[type[Exception], int] = {MissingError: 404, StaleError: 409}


def _refuse(request: Request, status: int, error: str) -> Response:
    # A browser logs every 4xx as an error, and a move that the rules forbid isn't one.
    if request.headers.get("prefer") == "status=200":
        return answer({"error": error, "status": status})
    return answer({"error": error}, status)


async def _refused(request: Request, error: Exception) -> Response:
    return _refuse(request, _STATUSES.get(type(error), 422), str(error))


async def _malformed(request: Request, error: Exception) -> Response:
    assert isinstance(error, RequestValidationError)
    first = error.errors()[0]
    names = [part for part in first["loc"][1:] if isinstance(part, str)] or ["The request"]
    wanted = "it must be a whole number" if first["type"].startswith("int_") else first["msg"]
    return _refuse(request, 422, f"{names[-1]}: {wanted}.".encode(errors="replace").decode())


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
