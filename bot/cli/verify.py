"""`fetial verify`."""

import re
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.console import fail
from bot.cli.exports import UNSOUND, open_ledger
from bot.cli.exports import read_at_most as read_at_most
from bot.cli.exports import read_ledger as read_ledger
from bot.dice.ledger.audit import Unsound
from bot.referee import replay
from bot.referee.referee import shipped_library

UNPROVED = 3

OtherParts = Annotated[
    list[Path] | None,
    typer.Argument(exists=True, help="Its other parts, unless they are in the same folder."),
]

_RECEIPT = re.compile(r"(?:-# )?#?(\d{1,9})[\s:·]+([0-9a-f]{8,64})")


def verify(
    file: Annotated[
        Path, typer.Argument(exists=True, help="An exported ledger, any part of one, or its page.")
    ],
    receipt: Annotated[
        list[str] | None,
        typer.Option(metavar="N:HEX", help="A receipt from the channel. Give as many as you like."),
    ] = None,
    parts: OtherParts = None,
) -> None:
    """Check every hash and die in a ledger, and replay its game. Exit 1 if false, 3 if unproved."""
    receipts = [_read_receipt(text) for text in receipt or ()]
    with open_ledger(file, *parts or ()) as ledger:
        try:
            findings = replay.verify(ledger, shipped_library(), receipts)
        except Unsound as unsound:
            typer.echo(replay.describe(unsound))
            raise typer.Exit(UNSOUND) from None
        typer.echo(replay.describe(findings))
    if findings.stop:
        raise typer.Exit(UNPROVED)


def _read_receipt(text: str) -> tuple[int, str]:
    if not (match := _RECEIPT.fullmatch(text.strip().lower())):
        fail(f"{text!r} is not a receipt. Write N:HEX, or paste one from the channel.")
    return int(match[1]), match[2]
