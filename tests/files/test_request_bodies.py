"""A malformed request is told which of its values is at fault."""

import asyncio
import json

import httpx
import pytest

from salvo.web.app import create_app

HALF = "\ud800"


@pytest.fixture(scope="module")
def refusal(tmp_path_factory):
    transport = httpx.ASGITransport(create_app(tmp_path_factory.mktemp("table")))

    async def post(path, body):
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
            headers = {"content-type": "application/json"}
            return await client.post(f"/api/{path}", content=json.dumps(body), headers=headers)

    def refused(path, body):
        response = asyncio.run(post(path, body))
        assert response.status_code == 422, response.text
        return response.json()["error"]

    return refused


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("units", {"design": {}, "replaces": HALF}),
        ("units", {HALF: 1}),
        ("units/sheet", {"unit": "Harrier", "load": {HALF: "narc"}}),
        ("games", {"scenario": "mmcams-duel", "bots": [HALF]}),
        ("games/any/commands", {"command": {"verb": HALF}}),
        ("mmcams/fire", {"flights": ["LRM-20"], "to_hit": 8, "rolls": {HALF: [1]}}),
        ("runs", {"scenario": HALF}),
    ],
)
def test_half_a_surrogate_pair_is_refused_anywhere(refusal, path, body):
    assert "aren't text" in refusal(path, body)


@pytest.mark.parametrize(
    ("path", "body", "error"),
    [
        ("powersuit/odds", {"salvos": [6, 1.5]}, "salvos[1]: it must be a whole number."),
        ("powersuit/odds", {"counter": [{}]}, "counter[0]: it must be a whole number or text."),
        ("mmcams/odds", {"flights": 3}, "flights: it must be text or a list."),
        ("mmcams/fire", {"rolls": {"ams": ["a"]}}, "rolls.ams[0]: it must be a whole number."),
        ("games", {}, "scenario: it must be given."),
        ("games", [], "The request: it must be an object."),
        (
            "games/any/commands",
            {"command": {"verb": "heat", "unit": "1", "points": "some"}},
            "command.points: it must be a whole number.",
        ),
    ],
)
def test_a_value_of_the_wrong_type_is_named(refusal, path, body, error):
    assert refusal(path, body) == error
