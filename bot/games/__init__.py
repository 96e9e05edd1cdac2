"""The games that Fetial referees."""

from typing import Any

from bot.engine.game import Game
from bot.games.hannibal.game import Hannibal
from bot.games.punic_wars.game import PunicWars
from bot.games.rome_at_war.game import RomeAtWar

GAMES: tuple[Game[Any, Any], ...] = (PunicWars(), Hannibal(), RomeAtWar())
