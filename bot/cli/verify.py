"""`fetial verify`."""

import re
from codecs import BOM_UTF8
from io import BytesIO
from pathlib import Path
from typing import Annotated, BinaryIO

import typer

from bot.cli.console import fail
from bot.dice.ledger.audit import Unsound
from bot.referee import replay
from bot.referee.referee import shipped_library
from bot.render.chronicle.embedded import ledger_in

LARGEST_PAGE = 300_000_000
UNSOUND, UNPROVED = 1, 3

_RECEIPT = re.compile(r"(?:-# )?#?(\d{1,9})[\s:·]+([0-9a-f]{8,64})")


def verify(
    file: Annotated[
        Path, typer.Argument(exists=True, dir_okay=False, help="An exported ledger, or its page.")
    ],
    receipt: Annotated[
        list[str] | None,
        typer.Option(metavar="N:HEX", help="A receipt from the channel. Give as many as you like."),
    ] = None,
) -> None:
    """Check every hash and die in a ledger, and replay its game. Exit 1 if false, 3 if unproved."""
    receipts = [_read_receipt(text) for text in receipt or ()]
    with open_ledger(file) as ledger:
        try:
            findings = replay.verify(ledger, shipped_library(), receipts)
        except Unsound as unsound:
            typer.echo(replay.describe(unsound))
            raise typer.Exit(UNSOUND) from None
        typer.echo(replay.describe(findings))
    if findings.stop:
        raise typer.Exit(UNPROVED)


def open_ledger(file: Path) -> BinaryIO:
    """An export, which can be of any length, or the one that a page holds."""
    if not read_at_most(file, 1_000).removeprefix(BOM_UTF8).lstrip().startswith(b"<"):
        return file.open("rb")
    if len(page := read_at_most(file, LARGEST_PAGE + 1)) > LARGEST_PAGE:
        fail(f"{file} is larger than a chronicle can be ({LARGEST_PAGE:,} bytes).", UNSOUND)
    return BytesIO(ledger_in(_text_of(file, page)).encode())


def read_ledger(file: Path) -> str:
    with open_ledger(file) as ledger:
        return _text_of(file, ledger.read())


def _text_of(file: Path, content: bytes) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        fail(f"{file} is not UTF-8 text. Export the ledger again, or save it as UTF-8.", UNSOUND)


def read_at_most(file: Path, size: int) -> bytes:
    try:
        with file.open("rb") as opened:
            return opened.read(size)
    except OSError as error:
        fail(f"Cannot read {file}: {error.strerror}.")


def _read_receipt(text: str) -> tuple[int, str]:
    if not (match := _RECEIPT.fullmatch(text.strip().lower())):
        fail(f"{text!r} is not a receipt. Write N:HEX, or paste one from the channel.")
    return int(match[1]), match[2]
