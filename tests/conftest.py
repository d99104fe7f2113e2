"""What every test may use: the command line, and the folder of real files."""

import json
import os
import shlex
import signal
from pathlib import Path

import pytest
from click.testing import CliRunner

from salvo.cli.main import main


def pytest_configure():
    """A shell's background job ignores Ctrl-C, and so would the commands that tests interrupt."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


class Command:
    """Runs `salvo` in this process. A line is split as a shell would, and more words may follow."""

    def run(self, line, *more, typed=None):
        arguments = [*shlex.split(line), *map(str, more)]
        return CliRunner().invoke(main, arguments, input=typed, catch_exceptions=False)

    def __call__(self, line, *more, typed=None):
        result = self.run(line, *more, typed=typed)
        assert result.exit_code == 0, result.output
        return result.stdout

    def json(self, line, *more, typed=None):
        data = json.loads(self(line, *more, "--json", typed=typed))
        assert not (isinstance(data, dict) and data.get("unused_rolls")), data["unused_rolls"]
        return data

    def refused(self, line, *more, status=1, typed=None):
        result = self.run(line, *more, typed=typed)
        assert result.exit_code == status, result.output
        assert result.stdout == ""
        return result.stderr


@pytest.fixture(autouse=True)
def unwrapped_output(monkeypatch):
    """Readline exports COLUMNS to child processes, and Salvo would wrap its lines to that."""
    monkeypatch.delenv("COLUMNS", raising=False)


@pytest.fixture
def cli():
    return Command()


@pytest.fixture(scope="session")
def real_files():
    """The folder that SALVO_DATA names: MegaMek's mechs and maps, and figures to check them by."""
    if not os.environ.get("SALVO_DATA"):
        pytest.skip("SALVO_DATA doesn't name a folder of real MegaMek files")
    return Path(os.environ["SALVO_DATA"])
