"""A long, coverage-guided fuzz of Salvo's parsers. Every input must give a result or a SalvoError.

    pip install atheris
    PYTHONPATH=src python tests/fuzz.py FOLDER -max_total_time=480

Coverage needs the pure Python source. FOLDER keeps the corpus, to carry on from. An input that
fails is saved there as crash-* or timeout-*, and `python tests/fuzz.py FOLDER FILE` replays it.
Other options go to libFuzzer. The first byte of an input chooses its parser.
"""

import contextlib
import re
import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["salvo"]):
    import salvo
    from salvo.core.dice import parse_die
    from salvo.core.table import parse_rolls
    from salvo.formats.board import board_from_dict, board_to_dict
    from salvo.formats.files import DATA, Found, built_in_file
    from salvo.formats.maps import read_map
    from salvo.formats.scenario import build_scenario
    from salvo.formats.toml import parse_toml, toml_text
    from salvo.formats.units import read_unit
    from salvo.referee import mmcams_declaring, mmcams_fire, powersuit_declaring  # noqa: F401
    from salvo.reports.map_drawing import map_text

RULES = salvo.load_rules()
SMALL_MAP = 'size 2 1\nhex 0101 0 "woods:1;road:1:9" ""\nhex 0201 -1 "water:1;bldg_elev:2" ""\nend'


def text_of(data):
    """Bytes as a command line would hand them over."""
    return data.decode(errors="surrogateescape")


def mech(data):
    read_unit(Found("x.mtf", data), RULES)


def board(data):
    found = read_map(Found("x.board", data))
    if len(found.hexes) < 1000:
        map_text(board_from_dict(board_to_dict(found)))


def die(data):
    parse_die(text_of(data))


def flights(data):
    repr(salvo.MmcamsAttack(text_of(data).split("\n")[:4], to_hit=8, ams=True).fire(seed=1))


def rolls(data):
    queues = parse_rolls(text_of(data).split("\n"))
    repr(salvo.MmcamsAttack("LRM-20", to_hit=8, ams=True).fire(seed=1, rolls=queues))


def response(data):
    kind = "guns" if b":" in data else "counter"
    given = {kind: text_of(data).split(",")}
    repr(salvo.PowersuitAttack([6, 6], attack=15, defence=14, **given).fire(seed=1))


def suit(data):
    read_unit(Found("x.toml", data), RULES)


def rules(data):
    toml_text(RULES.changed(parse_toml(data, "x.toml")).differences())


def ruling(data):
    RULES.with_rulings([text_of(data)])


def scenario(data):
    def find(name, suffixes, shelf):
        """Only Salvo's own files, so that no input names one of the computer's."""
        return built_in_file(name, shelf) or Found(name, b"", "No such file.")

    repr(build_scenario(parse_toml(data, "x.toml"), "x.toml", find))


def own(pattern):
    return [path.read_text("utf-8") for path in sorted(DATA.glob(pattern))]


def sections(text):
    """The first lines of each table, as a whole rules file is too slow to mutate."""
    parts = re.split(r"^(?=\[)", re.sub(r"(?m)^#.*\n|^\n", "", text), flags=re.MULTILINE)
    return ["\n".join(part.splitlines()[:12]) for part in parts]


SEEDS = {
    mech: own("units/*.mtf"),
    board: [SMALL_MAP],
    die: ["2d6", "d10!3"],
    flights: ["LRM-20/3:2\nstreak-srm-2", "lrm 15:1:thunder"],
    rolls: ["to-hit=7,9\nams=7\nlocation=2 12"],
    response: ["16:4@2,3:1", "6+4,0"],
    suit: own("units/*.toml"),
    rules: [section for text in own("[er]*.toml") for section in sections(text)],
    ruling: ["stand_in=literal", "launchers.LRM-20.heat=5", "to_hit.range=[0,2,4]"],
    scenario: own("scenarios/*.toml"),
}
PARSERS = list(SEEDS)


def try_input(data):
    if data:
        with contextlib.suppress(salvo.SalvoError):
            PARSERS[data[0] % len(PARSERS)](data[1:])


def main(folder, *options):
    corpus = Path(folder, "corpus")
    corpus.mkdir(parents=True, exist_ok=True)
    for index, (parser, texts) in enumerate(SEEDS.items()):
        for number, text in enumerate(texts):
            (corpus / f"{parser.__name__}-{number}").write_bytes(bytes([index]) + text.encode())
    replaying = any(not option.startswith("-") for option in options)
    settings = [f"-artifact_prefix={folder}/", "-timeout=20", "-print_final_stats=1"]
    atheris.Setup([sys.argv[0], *settings, *options, *[str(corpus)] * (not replaying)], try_input)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
