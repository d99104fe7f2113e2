"""What other machines need: dependencies that suit the build, and pools that they can start."""

import tomllib
from pathlib import Path

from packaging.requirements import Requirement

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
