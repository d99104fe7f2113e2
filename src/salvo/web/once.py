"""Makes a request that is sent again, with the same Idempotency-Key, act only once."""

import threading
from collections.abc import Callable
from typing import Annotated

from fastapi import Header, Response

from salvo.game.records import MOST_KEY, reused_key

MOST_REMEMBERED = 1000

RequestKey = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key",
        min_length=1,
        max_length=MOST_KEY,
        description="Names this attempt. Sent again with the same key, it changes nothing more.",
    ),
]


class Answers:
    """The latest answers to requests that make something. A game keeps its commands' keys."""

    def __init__(self) -> None:
        self._given: dict[str, tuple[object, Response]] = {}
        self._lock = threading.Lock()

    def once(self, key: str | None, asked: object, act: Callable[[], Response]) -> Response:
        if key is None:
            return act()
        with self._lock:
            if key not in self._given:
                self._given[key] = asked, act()
                if len(self._given) > MOST_REMEMBERED:
                    del self._given[next(iter(self._given))]
            first, response = self._given[key]
        if first != asked:
            raise reused_key(key)
        return response
