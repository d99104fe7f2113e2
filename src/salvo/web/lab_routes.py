"""Simulations, which run in other processes so that the table stays quick."""

import os
import secrets
import threading
from typing import Literal

from fastapi import APIRouter, Request, Response
from msgspec import Struct
from msgspec.structs import replace

from salvo.core.errors import LimitError, SalvoError
from salvo.formats.scenario import Scenario
from salvo.lab.comparison import compare
from salvo.lab.simulation import simulate
from salvo.lab.workers import ignore_interrupts, processes, usable_cores
from salvo.web import requests
from salvo.web.context import Files, answer, answers
from salvo.web.library import MissingError
from salvo.web.once import RequestKey

router = APIRouter(prefix="/api/runs", tags=["The lab"])

MOST_AT_ONCE = 2
_MOST_KEPT = 20


def _start_at_low_priority() -> None:
    ignore_interrupts()
    if hasattr(os, "nice"):
        os.nice(10)


class Status(Struct, frozen=True, omit_defaults=True):
    """Replaced whole, so that a request never sees it half changed."""

    id: str
    state: Literal["running", "finished", "cancelled", "failed"]
    done: int
    total: int
    result: dict[str, object] | None = None
    error: str | None = None


class Run(threading.Thread):
    def __init__(self, scenario: Scenario, battles: int, seed: int | None) -> None:
        super().__init__()
        self._fight = (scenario, battles, seed)
        self.cancelled = False
        self.status = Status(secrets.token_hex(8), "running", 0, battles)

    def _progress(self, done: int, total: int) -> None:
        self.status = replace(self.status, done=done, total=total)
        if self.cancelled:
            raise KeyboardInterrupt

    def _play(self) -> dict[str, object]:
        scenario, battles, seed = self._fight
        with processes(max(1, usable_cores() - 1), _start_at_low_priority) as pool:
            if scenario.rule_set == "powersuit" and not scenario.rules.differences():
                # There are no other rules to compare these with.
                run = simulate(scenario, battles, seed=seed, workers=pool, progress=self._progress)
                return {"first": run.to_dict()}
            return compare(
                scenario, None, battles, seed=seed, workers=pool, progress=self._progress
            ).to_dict()

    def run(self) -> None:
        error = "The simulation stopped unexpectedly."
        try:
            result = self._play()
            state = "cancelled" if self.cancelled else "finished"
            self.status = replace(self.status, state=state, result=result)
        except SalvoError as refusal:
            error = str(refusal)
        finally:
            if self.status.state == "running":
                self.status = replace(self.status, state="failed", error=error)


class Runs:
    def __init__(self) -> None:
        self._runs: dict[str, Run] = {}
        self._lock = threading.Lock()

    def start(self, run: Run) -> None:
        with self._lock:
            if sum(other.is_alive() for other in self._runs.values()) >= MOST_AT_ONCE:
                raise LimitError(f"{MOST_AT_ONCE} simulations are running. Wait, or cancel one.")
            ended = [name for name, other in self._runs.items() if not other.is_alive()]
            for name in ended[:-_MOST_KEPT]:
                del self._runs[name]
            self._runs[run.status.id] = run
            run.start()

    def find(self, name: str) -> Run:
        if name not in self._runs:
            raise MissingError("There is no such simulation. They last until the server stops.")
        return self._runs[name]

    def stop(self) -> None:
        for run in list(self._runs.values()):
            run.cancelled = True
            run.join()


@router.post("", status_code=202)
def start_run(
    body: requests.NewRun, request: Request, files: Files, key: RequestKey = None
) -> Response:
    """Start a simulation. Its `result` has the keys of `salvo compare --json`."""
    scenario = files.scenario(body.scenario, body.rules)
    if sum(len(side.units) for side in scenario.sides) > requests.MOST_SIMULATED_UNITS:
        raise LimitError(f"The lab takes up to {requests.MOST_SIMULATED_UNITS} units in a fight.")

    def start() -> Response:
        run = Run(scenario, body.battles, body.seed)
        request.app.state.runs.start(run)
        return answer(run.status, 202)

    return answers(request).once(key, body, start)


@router.get("/{name}")
def show_run(name: str, request: Request) -> Response:
    """Its progress, and its result once it has one."""
    return answer(request.app.state.runs.find(name).status)


@router.delete("/{name}")
def cancel_run(name: str, request: Request) -> Response:
    """Stop it. What has finished becomes its result."""
    run = request.app.state.runs.find(name)
    run.cancelled = True
    return answer(run.status)
