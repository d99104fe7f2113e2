"""Simulations, which run in other processes so that the table stays quick."""

import os
import secrets
import threading
from typing import Any

from fastapi import APIRouter, Request, Response

from salvo.core.errors import LimitError, SalvoError
from salvo.formats.scenario import Scenario
from salvo.lab.comparison import compare
from salvo.lab.simulation import simulate
from salvo.lab.workers import ignore_interrupts, processes, usable_cores
from salvo.web import requests
from salvo.web.context import Files, answer
from salvo.web.library import MissingError

router = APIRouter(prefix="/api/runs", tags=["The lab"])

MOST_AT_ONCE = 2
_MOST_KEPT = 20


def _in_the_background() -> None:
    ignore_interrupts()
    if hasattr(os, "nice"):
        os.nice(10)


class Run(threading.Thread):
    def __init__(self, scenario: Scenario, battles: int, seed: int | None) -> None:
        super().__init__()
        self._fight = (scenario, battles, seed)
        self.cancelled = False
        self.facts: dict[str, Any] = {"state": "running", "done": 0, "total": battles}

    def _progress(self, done: int, total: int) -> None:
        self.facts = {**self.facts, "done": done, "total": total}
        if self.cancelled:
            raise KeyboardInterrupt

    def run(self) -> None:
        scenario, battles, seed = self._fight
        alone = scenario.rule_set == "powersuit" and not scenario.rules.differences()
        ending: dict[str, Any] = {
            "state": "failed",
            "error": "The simulation stopped unexpectedly.",
        }
        try:
            with processes(max(1, usable_cores() - 1), _in_the_background) as workers:
                how: dict[str, Any] = {"seed": seed, "workers": workers, "progress": self._progress}
                result = (
                    {"first": simulate(scenario, battles, **how).to_dict()}
                    if alone
                    else compare(scenario, None, battles, **how).to_dict()
                )
            ending = {"state": "cancelled" if self.cancelled else "finished", "result": result}
        except SalvoError as error:
            ending["error"] = str(error)
        finally:
            self.facts = {**self.facts, **ending}


class Runs:
    def __init__(self) -> None:
        self._runs: dict[str, Run] = {}
        self._lock = threading.Lock()

    def start(self, run: Run) -> str:
        with self._lock:
            if sum(other.is_alive() for other in self._runs.values()) >= MOST_AT_ONCE:
                raise LimitError(f"{MOST_AT_ONCE} simulations are running. Wait, or cancel one.")
            ended = [name for name, other in self._runs.items() if not other.is_alive()]
            for name in ended[:-_MOST_KEPT]:
                del self._runs[name]
            name = secrets.token_hex(8)
            self._runs[name] = run
            run.start()
        return name

    def find(self, name: str) -> Run:
        if name not in self._runs:
            raise MissingError("There is no such simulation. They last until the server stops.")
        return self._runs[name]

    def stop(self) -> None:
        for run in list(self._runs.values()):
            run.cancelled = True
            run.join()


@router.post("", status_code=202)
def start_run(body: requests.NewRun, request: Request, files: Files) -> Response:
    """Start a simulation. Its `result` has the keys of `salvo compare --json`."""
    scenario = files.scenario(body.scenario, body.rules)
    if sum(len(side.units) for side in scenario.sides) > requests.MOST_SIMULATED_UNITS:
        raise LimitError(f"The lab takes up to {requests.MOST_SIMULATED_UNITS} units in a fight.")
    run = Run(scenario, body.battles, body.seed)
    return answer({"id": request.app.state.runs.start(run), **run.facts}, 202)


@router.get("/{name}")
def show_run(name: str, request: Request) -> Response:
    """Its progress, and its result once it has one."""
    return answer({"id": name, **request.app.state.runs.find(name).facts})


@router.delete("/{name}")
def cancel_run(name: str, request: Request) -> Response:
    """Stop it. What has finished becomes its result."""
    run = request.app.state.runs.find(name)
    run.cancelled = True
    return answer({"id": name, **run.facts})
