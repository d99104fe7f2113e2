"""A game of either rule set, on a clear map of 12 by 24 unless told otherwise."""

import pytest
from gaming import Table


@pytest.fixture
def game(cli, tmp_path):
    def start(blue="Ruffian 0510 N", red="Ballista 0505 S", terrain=(), options="", more=""):
        return Table.set_up(cli, tmp_path, "mmcams", blue, red, terrain, options, more)

    return start


@pytest.fixture
def suits(cli, tmp_path):
    def start(blue="Lancer 0505", red="Porcupine 0510", terrain=(), options="", more=""):
        return Table.set_up(cli, tmp_path, "powersuit", blue, red, terrain, options, more)

    return start
