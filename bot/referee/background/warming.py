"""Loads at start-up what a first command would otherwise load while its user waited."""

import asyncio
from random import Random

from bot.dice.rolls import Dice
from bot.referee.library import Library
from bot.render.wording import compile_templates


async def warm_up(library: Library) -> None:
    await asyncio.to_thread(load_everything, library)


def load_everything(library: Library) -> None:
    """Templates, each scenario's data and board, and each game's parser and rulebook."""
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
