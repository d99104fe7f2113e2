"""What every route needs: the data folder, and a quick way to answer."""

from typing import Annotated

import msgspec
from fastapi import Depends, Request, Response

from salvo.web.library import Library
from salvo.web.once import Answers


async def _library(request: Request) -> Library:
    library: Library = request.app.state.library
    return library


Files = Annotated[Library, Depends(_library)]


def answers(request: Request) -> Answers:
    given: Answers = request.app.state.answers
    return given


def answer(data: object, status: int = 200) -> Response:
    # FastAPI's own encoder would take longer than the odds did.
    return Response(msgspec.json.encode(data), status, media_type="application/json")
