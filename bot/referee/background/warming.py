"""Loads at start-up what a first command would otherwise load while its user waited."""

import gc
import sys
from functools import partial
from importlib import import_module
from random import Random

from bot.dice.rolls import Dice
from bot.referee.background.boards import draw_boards
from bot.referee.library import Library
from bot.referee.workers import Workers
from bot.render.wording import compile_templates


async def get_ready(workers: Workers) -> None:
    """Start it before any command can come."""
    await warm_up(workers)
    await draw_boards(workers.library, workers)


async def warm_up(workers: Workers) -> None:
    """Here, and in the workers that answer players."""
    # A command changes threads a dozen times, and by default a busy thread delays each by 5 ms.
    sys.setswitchinterval(0.0005)
    # A collection stops every command. The young are then few, and full ones (30 ms) come seldom.
    gc.set_threshold(2_000, 2, 100)
    loading = partial(load_everything, workers.library)
    loading()  # On the event loop, so that no command begins until it is done.
    await workers.warm_up(loading)


def load_everything(library: Library) -> None:
    """Templates, each scenario's data and board, and each game's parser and rulebook."""
    import_module("bot.referee.referee")  # A worker has so far imported only the games.
    compile_templates()
    rng = Random(0)
    for box in library.boxes.values():
        box.rulebook.look_up("")
        for scenario in box.cover.scenarios:
            edition, game = box.edition(scenario), box.game
            war = edition.load(edition.set_up(()), Dice(lambda sides: rng.randint(1, sides)))
            game.start(war)
            edition.board(game.view(war).board)
            for prompt in game.prompts(war):
                game.parse(war, prompt.side, prompt.options[0])
    # Otherwise each full collection would stop everything for a tenth of a second to look at it.
    gc.collect()
    gc.freeze()
