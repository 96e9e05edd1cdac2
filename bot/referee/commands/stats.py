"""`stats`: has anyone been lucky?"""

import asyncio
from array import array
from collections import defaultdict
from collections.abc import AsyncIterator, MutableSequence

from bot.dice.ledger import Entry
from bot.dice.luck import Luck, measure
from bot.engine.refusals import Refusal
from bot.referee.messages import Document
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.verb import About, Verb
from bot.render.bars import draw_luck
from bot.render.passages import Seating
from bot.render.wording import REFEREE

MOST_PANELS = 12

Faces = defaultdict[tuple[str, int], MutableSequence[int]]
"""By user and number of sides."""


async def stats(context: Context, _: str) -> None:
    seating = Seating() if context.is_other_game else None
    names, faces = await _gather(context.ledgers.stream(context.writer.ledger.id), seating)
    if not faces:
        raise Refusal("nothing_rolled")
    # The asker's own come first, and then whoever has rolled most.
    his = [context.command.user, *(context.match.sides_of(context.command.user) if seating else ())]
    shown = sorted(faces, key=lambda key: (key[0] not in his, -len(faces[key])))
    lucks = [(user, measure(faces[user, sides], sides)) for user, sides in shown[:MOST_PANELS]]
    panels = [(_title(names.get(user), user, luck), luck) for user, luck in lucks]
    png = await asyncio.to_thread(draw_luck, panels, REFEREE("stats.key"))
    told = REFEREE("stats.told", lucks, names, len(shown) - len(lucks), context.has_rules)
    context.answer(told, files=[Document("stats.png", png)])


async def _gather(
    entries: AsyncIterator[Entry], seating: Seating | None
) -> tuple[dict[str, str], Faces]:
    """Each user's latest nickname, and his faces. Cards and named faces have no high or low.

    With `seating`, a seat stands in place of whoever held it.
    """
    names, faces, user = dict[str, str](), Faces(lambda: array("I")), ""
    async for entry in entries:
        user = user if entry.beacon else entry.by  # The beacon answers the entry before.
        seat = seating.follow(entry, user) if seating else ""
        if seat or "name" in entry.result:
            names[seat or user] = seat or str(entry.result["name"])
        for roll in entry.rolls:
            in_a_game = "view" in entry.result
            if (
                entry.kind not in ("draw", "faces")
                and roll.sides > 1
                and (roll.sides == 6 or not in_a_game)
            ):
                faces[seat or user, roll.sides].extend(roll.faces)
    return names, faces


def _title(name: str | None, user: str, luck: Luck) -> str:
    return f"{' '.join((name or user).split())} · d{luck.sides} × {luck.rolled:,}"


VERBS = (Verb("stats", stats, About.LATEST, aliases=("luck",)),)
