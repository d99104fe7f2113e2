"""Every example in the README, the docs and the docstrings runs, and prints what is shown."""

import doctest
import importlib
import re
import shlex
from pathlib import Path

import pytest

import salvo

ROOT = Path(__file__).parent.parent
PACKAGE = Path(salvo.__file__).parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r'^```(\w*)(?: title="([^"]+)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page):
    return BLOCK.findall(page.read_text("utf-8"))


def has_examples(page):
    return any(kind == "pycon" or "$ salvo" in text for kind, _, text in blocks(page))


def shows(shown, output):
    """Whether the output is what a page shows, where a line `...` stands for any lines."""
    lines = [line.rstrip() for line in shown.rstrip().splitlines()]
    pattern = "".join(r"(?:.*\n)*?" if line == "..." else re.escape(line) + "\n" for line in lines)
    printed = "".join(line.rstrip() + "\n" for line in output.rstrip().splitlines())
    return re.fullmatch(pattern, printed) is not None


def run_console(cli, text):
    for step in re.split(r"^\$ ", text.replace("\\\n", " "), flags=re.MULTILINE)[1:]:
        line, _, shown = step.partition("\n")
        if not line.startswith("salvo "):
            continue
        result = cli.run("", *shlex.split(line, comments=True)[1:])
        assert (result.exit_code != 0) == shown.startswith("Error:"), f"{line}\n{result.output}"
        assert not shown.strip() or shows(shown, result.output), f"{line}\n{result.output}"


def run_doctest(test):
    report = []
    runner = doctest.DocTestRunner(optionflags=FLAGS)
    results = runner.run(test, out=report.append, clear_globs=False)
    assert not results.failed, "".join(report)


@pytest.mark.parametrize("page", list(filter(has_examples, PAGES)), ids=lambda page: page.name)
def test_a_pages_examples_run_in_order_from_an_empty_folder(cli, page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for kind, title, text in blocks(page):
        if title:
            Path(title).write_text(text, "utf-8")
        elif kind == "console":
            run_console(cli, text)
        elif kind == "pycon":
            test = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), 0)
            run_doctest(test)
            names = test.globs


@pytest.mark.parametrize(
    "path",
    [path for path in sorted(PACKAGE.rglob("*.py")) if ">>> " in path.read_text("utf-8")],
    ids=lambda path: path.stem,
)
def test_a_modules_docstring_examples_run(path):
    name = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
    module = importlib.import_module(name.removesuffix(".__init__"))
    # Compiling drops docstrings, so the examples are read from the source.
    for text in re.findall(r'"""(.*?)"""', path.read_text("utf-8"), re.DOTALL):
        run_doctest(doctest.DocTestParser().get_doctest(text, vars(module), name, str(path), 0))


@pytest.mark.parametrize(("page", "letter", "last"), [("mmcams", "M", 20), ("powersuit", "P", 21)])
def test_every_rule_has_a_heading(page, letter, last):
    text = (ROOT / "docs" / f"{page}.md").read_text("utf-8")
    numbers = re.findall(rf"^### {letter}(\d+)$", text, re.MULTILINE)
    assert numbers == [str(number) for number in range(1, last + 1)]
