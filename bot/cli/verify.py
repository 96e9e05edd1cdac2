"""`fetial verify`."""

import re
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.console import fail
from bot.dice.ledger.audit import Unsound
from bot.referee import replay
from bot.referee.referee import shipped_library
from bot.render.chronicle.embedded import ledger_in

LARGEST_LEDGER = 20_000_000
LARGEST_PAGE = 3 * LARGEST_LEDGER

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
    """Check every hash and die in a ledger, and replay its game."""
    receipts = [_read_receipt(text) for text in receipt or ()]
    try:
        findings = replay.verify(read_ledger(file), shipped_library(), receipts)
    except Unsound as unsound:
        typer.echo(replay.describe(unsound))
        raise typer.Exit(1) from None
    typer.echo(replay.describe(findings))


def read_ledger(file: Path) -> str:
    """From an export, or from the page that holds one."""
    content = read_at_most(file, LARGEST_PAGE + 1)
    try:
        ledger = ledger_in(content.decode("utf-8-sig")) if len(content) <= LARGEST_PAGE else None
    except UnicodeDecodeError:
        fail(f"{file} is not UTF-8 text. Export the ledger again, or save it as UTF-8.", 1)
    if ledger is None or len(ledger) > LARGEST_LEDGER:
        fail(f"{file} is larger than a ledger can be ({LARGEST_LEDGER:,} characters).", 1)
    return ledger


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
