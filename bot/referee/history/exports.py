"""Tells a ledger in each of the forms that `export` and `fetial chronicle` offer."""

from collections.abc import Callable
from enum import StrEnum
from functools import partial
from io import BytesIO

from bot.dice.ledger import Entry
from bot.dice.ledger.audit import Unsound
from bot.engine.refusals import Refusal
from bot.referee import replay
from bot.referee.editions import scenario_file
from bot.referee.history import parts
from bot.referee.library import Library
from bot.referee.messages import ChronicleFile
from bot.referee.replay.record import FiledEntries
from bot.render.chronicle import forum, page, rolls
from bot.render.chronicle.tale import Setting, Tale
from bot.render.wording import REFEREE
from bot.store.ledgers import Ledgers

LONGEST_TOLD = 10_000
"""Entries. A longer ledger's chronicle is left to `fetial chronicle`."""
LARGEST_TOLD = 15 * 2**20
"""Bytes to be sent. A spreadsheet repeats a command for each roll, so it can dwarf its ledger."""


class Form(StrEnum):
    """Each is also its file's suffix."""

    PAGE = "html"
    FORUM = "md"
    ROLLS = "csv"


async def telling(ledgers: Ledgers, library: Library, file: ChronicleFile) -> Callable[[], bytes]:
    """The work of making the file, for a worker to do."""
    form = Form(file.name.rpartition(".")[2])
    if not (
        whole := file.last < LONGEST_TOLD and await parts.whole(ledgers, file.ledger, file.last)
    ):
        raise Refusal("too_long_to_tell", form=form.value)
    return partial(_to_send, whole.content, form, library)


def tell(
    export: str,
    form: Form,
    library: Library,
    last: int | None = None,
    findings: replay.Findings | None = None,
) -> bytes:
    """A ledger, up to its `last` entry. A page takes seconds: keep off the event loop."""
    lines = [f"{line.strip()}\n".encode() for line in export.split("\n") if line.strip()]
    return _told(b"".join(lines if last is None else lines[: last + 1]), form, library, findings)


def _to_send(export: bytes, form: Form, library: Library) -> bytes:
    if len(told := _told(export, form, library, in_chat=True)) > LARGEST_TOLD:
        raise Refusal("too_long_to_tell", form=form.value)
    return told


def _told(
    export: bytes,
    form: Form,
    library: Library,
    findings: replay.Findings | None = None,
    *,
    in_chat: bool = False,
) -> bytes:
    """Each entry is decoded when it is wanted: all at once, they take five times the memory."""
    doubt = "" if form is Form.ROLLS else _doubt(export, library, findings)
    entries = FiledEntries.unchecked(BytesIO(export))
    tale = Tale(entries, setting := _setting(entries[0], library), doubt)
    match form:
        case Form.PAGE:
            # 0.1.0 admitted boards that cannot be drawn within a command's memory.
            is_vast = setting and scenario_file.is_too_large(setting.board(setting.opening.board))
            return page.page(tale, export, with_maps=not (in_chat and is_vast))
        case Form.FORUM:
            return forum.post(tale)
        case Form.ROLLS:
            return rolls.sheet(tale, LARGEST_TOLD) if in_chat else rolls.sheet(tale)


def _doubt(export: bytes, library: Library, findings: replay.Findings | None) -> str:
    """What a reader must be told first, if the ledger is not proved."""
    try:
        stop = (findings or replay.verify(BytesIO(export), library)).stop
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
