"""`stats`: has anyone been lucky?"""

import asyncio
from collections import defaultdict

from bot.dice.ledger import Entry, with_commands
from bot.dice.luck import Luck, measure
from bot.engine.refusals import Refusal
from bot.referee.messages import Document
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.verb import About, Verb
from bot.render.bars import draw_luck
from bot.render.wording import REFEREE

MOST_PANELS = 8


async def stats(context: Context, _: str) -> None:
    entries = await context.ledgers.entries(context.writer.ledger.id)
    names = {x.by: str(e.result["name"]) for e, x in with_commands(entries) if "name" in e.result}
    faces = _faces(entries)
    if not faces:
        raise Refusal("nothing_rolled")
    # The asker's own come first, and then whoever has rolled most.
    shown = sorted(faces, key=lambda key: (key[0] != context.command.user, -len(faces[key])))
    lucks = [(user, measure(faces[user, sides], sides)) for user, sides in shown[:MOST_PANELS]]
    panels = [(_title(names.get(user), user, luck), luck) for user, luck in lucks]
    png = await asyncio.to_thread(draw_luck, panels, REFEREE("stats.key"))
    told = REFEREE("stats.told", lucks, names, len(shown) - len(lucks), context.has_game)
    context.answer(told, files=[Document("stats.png", png)])


def _faces(entries: list[Entry]) -> dict[tuple[str, int], list[int]]:
    """By user and number of sides. A draw from a cup has no high or low, so it is left out."""
    faces = defaultdict[tuple[str, int], list[int]](list)
    for entry, asked in with_commands(entries):
        for roll in entry.rolls:
            in_a_game = "view" in entry.result
            if entry.kind != "draw" and roll.sides > 1 and (roll.sides == 6 or not in_a_game):
                faces[asked.by, roll.sides] += roll.faces
    return faces


def _title(name: str | None, user: str, luck: Luck) -> str:
    return f"{' '.join((name or user).split())} · d{luck.sides} × {luck.rolled:,}"


VERBS = (Verb("stats", stats, About.LATEST, aliases=("luck",)),)
