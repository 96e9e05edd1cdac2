"""A file that is sent as a move. The ledger holds its hash, and the store its bytes."""

import asyncio
import re
from hashlib import sha256
from pathlib import PurePath

from bot.engine.refusals import Refusal
from bot.referee.messages import Document, MoveFile
from bot.referee.pipeline.context import Context
from bot.referee.results import Posted
from bot.referee.state.other_game import LONGEST_FILE_NAME, Filed, Move

_LONGEST_SUFFIX = 12


async def take(context: Context, side: str) -> Filed | None:
    """Make the command's file, if it has one, the game's latest."""
    if context.is_replay:
        filed = posted.file if (posted := context.recorded(Posted)) else None
    else:
        filed = await _store(context, file) if (file := context.command.attachment) else None
    if filed:
        context.other.move = Move(context.writer.next_n, side, filed)
    return filed


async def hand_out(context: Context, text: str) -> None:
    """The latest file or, given a number, that entry's."""
    ledger = context.writer.ledger.id
    kept, typed = await context.ledgers.files.kept(ledger), re.findall(r"\d+", text)
    if not (n := next((n for n in kept if not text or [str(n)] == typed), None)):
        raise Refusal("no_such_file", kept=kept)
    entry = await context.ledgers.shelf.entry(ledger, n)
    file = MoveFile(entry.result["file"]["name"], ledger, n)
    context.answer(context.words("files.handed_out", entry), files=[file])


async def identify(context: Context, file: Document) -> None:
    """Say which entries hold a file with just these bytes, or with this name and other bytes."""
    digest, name = await digest_of(file.content), _name_of(file)
    same, namesakes = [], []
    async for entry in context.ledgers.stream(context.writer.ledger.id):
        if not (filed := entry.result.get("file")):
            continue
        if filed["sha256"] == digest:
            same.append(entry)
        elif filed["name"] == name:
            namesakes.append(entry.n)
    context.answer(context.words("files.identified", name, digest, same[:5], namesakes[-5:]))


async def digest_of(content: bytes) -> str:
    """hashlib lets other threads run meanwhile, so this takes no time from the event loop."""
    return (await asyncio.to_thread(sha256, content)).hexdigest()


async def _store(context: Context, file: Document) -> Filed:
    ledger, files, size = context.writer.ledger, context.ledgers.files, len(file.content)
    if not size:
        raise Refusal("empty_file")
    if not await files.has_room(ledger.id, ledger.server, size):
        raise Refusal("no_room_for_file", quota=files.quota)
    context.move_file = file.content
    return Filed(_name_of(file), size, await digest_of(file.content))


def _name_of(file: Document) -> str:
    """With no folder, and its suffix kept, by which VASSAL knows its own."""
    printable = "".join(c for c in file.name if c.isprintable())
    path = PurePath(printable.replace("\\", "/").rpartition("/")[2].strip(". ") or "move")
    suffix = path.suffix[:_LONGEST_SUFFIX]
    return path.stem[: LONGEST_FILE_NAME - len(suffix)] + suffix
