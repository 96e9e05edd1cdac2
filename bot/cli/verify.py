"""`fetial verify`."""

import re
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.console import fail
from bot.dice.audit import Unsound
from bot.referee import replay
from bot.referee.referee import shipped_library

LARGEST_LEDGER = 20_000_000

_RECEIPT = re.compile(r"(?:-# )?#?(\d{1,9})[\s:·]+([0-9a-f]{8,64})")


def verify(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="An exported ledger.")],
    receipt: Annotated[
        list[str] | None,
        typer.Option(metavar="N:HEX", help="A receipt from the channel. Give as many as you like."),
    ] = None,
) -> None:
    """Check every hash and die in a ledger, and replay its game."""
    receipts = [_read_receipt(text) for text in receipt or ()]
    if file.stat().st_size > LARGEST_LEDGER:
        fail(f"{file} is larger than a ledger can be ({LARGEST_LEDGER:,} bytes).", 1)
    try:
        findings = replay.verify(file.read_bytes().decode("utf-8-sig"), shipped_library(), receipts)
    except UnicodeDecodeError:
        fail(f"{file} is not UTF-8 text. Export the ledger again, or save it as UTF-8.", 1)
    except Unsound as unsound:
        typer.echo(replay.describe(unsound))
        raise typer.Exit(1) from None
    typer.echo(replay.describe(findings))


def _read_receipt(text: str) -> tuple[int, str]:
    if not (match := _RECEIPT.fullmatch(text.strip().lower())):
        fail(f"{text!r} is not a receipt. Write N:HEX, or paste one from the channel.")
    return int(match[1]), match[2]
