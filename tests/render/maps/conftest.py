from importlib.resources import files

import msgspec
import pytest

from bot.games.punic_wars.board import board as lay_out
from bot.games.punic_wars.hexmap import HexMap


@pytest.fixture(scope="session")
def hexmap():
    toml = (files("bot") / "data/punic-wars/map.toml").read_bytes()
    return msgspec.toml.decode(toml, type=HexMap)


@pytest.fixture(scope="session")
def board(hexmap):
    return lay_out(hexmap)
