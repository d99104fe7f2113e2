"""What other machines need: dependencies that suit the build, and pools that they can start."""

import tomllib
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement

from salvo.game.store import address_of
from salvo.lab import workers

ROOT = Path(__file__).parents[2]


def versions(lines):
    return {wanted.name: wanted.specifier for wanted in map(Requirement, lines)}


def test_salvo_runs_with_the_librt_that_it_was_built_for():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    building = versions(settings["build-system"]["requires"])
    checking = versions((ROOT / "requirements-lint.txt").read_text("utf-8").split())
    assert building["librt"] == versions(settings["project"]["dependencies"])["librt"]
    assert {bound.operator for bound in building["librt"]} == {">=", "<"}
    assert building["mypy"] == checking["mypy"]


@pytest.mark.parametrize(("platform", "most"), [("win32", 61), ("linux", 256)])
def test_a_machine_with_many_cores_uses_as_many_as_a_pool_takes(cli, monkeypatch, platform, most):
    monkeypatch.setattr(workers, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(workers, "os", SimpleNamespace(cpu_count=lambda: 384))
    assert workers.usable_cores() == most
    assert f"Give 1 to {most}." in cli.refused("simulate Lancer Lancer --workers", most + 1)


@pytest.mark.parametrize(
    ("path", "address"),
    [
        (r"\\nas\games\a b.salvo", "file:////nas/games/a%20b.salvo?mode=rw"),
        (r"C:\games\a.salvo", "file:///C:/games/a.salvo?mode=rw"),
    ],
)
def test_a_windows_path_becomes_an_address_with_no_host(path, address):
    assert address_of(PureWindowsPath(path)) == address
