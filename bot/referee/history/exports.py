"""Tells a ledger in each of the forms that `export` and `fetial chronicle` offer."""

from collections.abc import Callable
from enum import StrEnum
from functools import partial
from io import BytesIO

import msgspec

from bot.dice.ledger import Entry
from bot.dice.ledger.audit import Unsound
from bot.referee import replay
from bot.referee.editions import scenario_file
from bot.referee.library import Library
from bot.referee.messages import ChronicleFile
from bot.render.chronicle import forum, page, rolls
from bot.render.chronicle.tale import Setting, Tale
from bot.render.wording import REFEREE
from bot.store.ledgers import Ledgers

LONGEST_WITH_MAPS = 3_000
"""Entries: several times the longest war. Maps and a longer ledger together pass 100 MB."""


class Form(StrEnum):
    """Each is also its file's suffix."""

    PAGE = "html"
    FORUM = "md"
    ROLLS = "csv"


async def telling(ledgers: Ledgers, library: Library, file: ChronicleFile) -> Callable[[], bytes]:
    """The work of making the file, for a worker to do."""
    export = await ledgers.export(file.ledger, file.last)
    form = Form(file.name.rpartition(".")[2])
    return partial(tell, export, form, library, with_maps=file.last < LONGEST_WITH_MAPS)


def tell(
    export: str,
    form: Form,
    library: Library,
    last: int | None = None,
    findings: replay.Findings | None = None,
    *,
    with_maps: bool = True,
) -> bytes:
    """A ledger, up to its `last` entry. A page takes seconds: keep off the event loop."""
    lines = [line.strip() + "\n" for line in export.split("\n") if line.strip()]
    export = "".join(lines if last is None else lines[: last + 1])
    del lines  # A long ledger's take megabytes, which the maps need.
    entries = msgspec.json.Decoder(Entry).decode_lines(export)
    doubt = "" if form is Form.ROLLS else _doubt(export, library, findings)
    tale = Tale(entries, _setting(entries[0], library), doubt)
    match form:
        case Form.PAGE:
            return page.page(tale, export, with_maps=with_maps)
        case Form.FORUM:
            return forum.post(tale)
        case Form.ROLLS:
            return rolls.sheet(tale)


def _doubt(export: str, library: Library, findings: replay.Findings | None) -> str:
    """What a reader must be told first, if the ledger is not proved."""
    try:
        stop = (findings or replay.verify(BytesIO(export.encode()), library)).stop
    except Unsound as unsound:
        return replay.describe(unsound)
    return REFEREE("audit.unproved", stop) if stop else ""


def _setting(opening: Entry, library: Library) -> Setting | None:
    """None for a channel's dice, and for a game that this release does not have."""
    if not (edition := library.edition_of(opening.result)):
        return None
    war = edition.load(edition.set_up(opening.result["options"]))
    return Setting(
        game=edition.cover.title,
        title=edition.title,
        blurb=edition.original.blurb,
        sides={side: edition.cover.sides[side].title for side in edition.game.sides},
        changes=scenario_file.understood(edition) if edition.changes else "",
        opening=edition.game.view(war),
        words=edition.words,
        board=edition.board,
    )
