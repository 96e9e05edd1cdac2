"""Opens an export as people keep it: plain, inside its page, compressed, or in parts."""

import gzip
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, BinaryIO, cast
from zipfile import BadZipFile, ZipFile

from bot.cli.console import fail
from bot.referee.history.parts import Part
from bot.render.chronicle.embedded import ledger_in

LARGEST_PAGE = 300_000_000
LARGEST_UNPACKED = 4_000_000_000
"""Bytes: some eight million rolls. A small archive could otherwise fill the disk."""
UNSOUND = 1

_GZIP, _ZIP = b"\x1f\x8b", b"PK\x03\x04"


def open_ledger(file: Path, *more: Path) -> BinaryIO:
    """An export of any length. Any one of its parts, or their folder, stands for them all."""
    first, *rest = files = _in_order([file, *more])
    head = read_at_most(first, 1_000)
    if rest or head.startswith((_GZIP, _ZIP)):
        return _joined(files)
    if not head.removeprefix(BOM_UTF8).lstrip().startswith(b"<"):
        return first.open("rb")
    if len(page := read_at_most(first, LARGEST_PAGE + 1)) > LARGEST_PAGE:
        fail(f"{first} is larger than a chronicle can be ({LARGEST_PAGE:,} bytes).", UNSOUND)
    return BytesIO(ledger_in(_text_of(first, page)).encode())


def read_ledger(file: Path, *more: Path) -> str:
    with open_ledger(file, *more) as ledger:
        return _text_of(file, ledger.read())


def read_at_most(file: Path, size: int) -> bytes:
    try:
        with file.open("rb") as opened:
            return opened.read(size)
    except OSError as error:
        fail(f"Cannot read {file}: {error.strerror}.")


def _in_order(given: list[Path]) -> list[Path]:
    """Files that have been renamed are taken as they are given."""
    files = [x for path in given for x in (_parts_in(path).values() if path.is_dir() else [path])]
    if not files:
        fail(f"{given[0]} holds no part of an export. Name the file itself.")
    parts = {part: file for file in files if (part := Part.named(file.name))}
    if not all(Part.named(file.name) for file in files):
        return files
    if len(exports := {(part.ledger, part.end) for part in parts}) > 1:
        fail("Those are parts of different exports. Name one part of the export that you mean.")
    for folder in {file.parent for file in files}:
        parts = {p: x for p, x in _parts_in(folder).items() if (p.ledger, p.end) in exports} | parts
    _require_all(sorted(parts))
    return [parts[part] for part in sorted(parts)]


def _parts_in(folder: Path) -> dict[Part, Path]:
    return {part: file for file in sorted(folder.iterdir()) if (part := Part.named(file.name))}


def _require_all(parts: list[Part]) -> None:
    due = [0, *(part.last + 1 for part in parts)]
    for wanted, found in zip(due, [*(part.first for part in parts), parts[0].end + 1], strict=True):
        if wanted < found:
            fail(f"A part is missing: entries {wanted} to {found - 1}. Put it with the others.")


def _joined(files: list[Path]) -> BinaryIO:
    """On disk, since a replay goes back and forth in it."""
    with ExitStack() as unless_done:
        joined = unless_done.enter_context(TemporaryFile())
        for file in files:
            with _unpacked(file) as content:
                while chunk := content.read(2**20):
                    joined.write(chunk)
                    if joined.tell() > LARGEST_UNPACKED:
                        fail(f"{file} unpacks to over {LARGEST_UNPACKED:,} bytes.", UNSOUND)
        joined.seek(0)
        unless_done.pop_all()
    return cast(BinaryIO, joined)


@contextmanager
def _unpacked(file: Path) -> Iterator[IO[bytes] | gzip.GzipFile]:
    """0.1.0 sent a large export as a zip of one file."""
    head = read_at_most(file, len(_ZIP))
    try:
        if head == _ZIP:
            with ZipFile(file) as archive, archive.open(archive.namelist()[0]) as content:
                yield content
        else:
            with (gzip.open if head.startswith(_GZIP) else open)(file, "rb") as content:
                yield content
    except (OSError, EOFError, zlib.error, BadZipFile, IndexError, NotImplementedError) as error:
        fail(f"Cannot unpack {file}: {error}. Download it again.", UNSOUND)


def _text_of(file: Path, content: bytes) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        fail(f"{file} is not UTF-8 text. Export the ledger again, or save it as UTF-8.", UNSOUND)
