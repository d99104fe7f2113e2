"""Each numbered rule has tests marked with it. Run this file with `-rP` to list them."""

import ast
from pathlib import Path

import pytest

RULES = [f"M{n}" for n in range(1, 21)] + [f"P{n}" for n in range(1, 22)]


@pytest.fixture(scope="module")
def marked():
    """Read from the source, so that it is whole whichever tests are being run."""
    tests = {}
    for path in sorted(Path(__file__).parent.parent.rglob("test_*.py")):
        for node in ast.parse(path.read_text("utf-8")).body:
            for mark in getattr(node, "decorator_list", []):
                if ast.unparse(mark).startswith(("rule(", "pytest.mark.rule(")):
                    for number in mark.args:
                        tests.setdefault(number.value, []).append(f"{path.name}::{node.name}")
    return tests


@pytest.mark.parametrize("number", RULES)
def test_a_rule_has_a_test(marked, number):
    print("\n".join(marked.get(number, [])))
    assert number in marked


def test_no_test_is_marked_with_a_rule_that_does_not_exist(marked):
    assert set(marked) <= set(RULES)
