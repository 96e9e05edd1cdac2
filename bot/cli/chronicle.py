"""`fetial chronicle`."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.console import fail
from bot.cli.exports import read_ledger
from bot.cli.verify import OtherParts
from bot.dice.ledger.audit import Unsound
from bot.referee import replay
from bot.referee.history import exports
from bot.referee.history.parts import Part
from bot.referee.referee import shipped_library


def chronicle(
    ledger: Annotated[
        Path, typer.Argument(exists=True, help="An exported ledger, any part of one, or a page.")
    ],
    out: Annotated[
        Path | None,
        typer.Option(
            help="A page (.html), a forum post (.md) or the rolls (.csv).",
            show_default="a page beside the ledger",
        ),
    ] = None,
    parts: OtherParts = None,
) -> None:
    """Tell a ledger's game as one web page, which works offline and checks its own dice."""
    out = out or _page_beside(ledger)
    try:
        form = exports.Form(out.suffix.lower().removeprefix("."))
    except ValueError:
        fail(f"--out names a file that ends in .html, .md or .csv, and {out} does not.")
    if out.resolve() == ledger.resolve():
        fail(f"That would write over {ledger}. Name another file with --out.")
    export, library = read_ledger(ledger, *parts or ()), shipped_library()
    try:
        findings = replay.verify(export, library)
        told = exports.tell(export, form, library, findings=findings)
        out.parent.mkdir(parents=True, exist_ok=True)
        out.write_bytes(told)
    except Unsound as unsound:
        fail(replay.describe(unsound), 1)
    except OSError as error:
        fail(str(error))
    typer.echo(f"Wrote {out} ({len(told):,} bytes).")
    if findings.stop:
        typer.echo(replay.describe(findings), err=True)


def _page_beside(ledger: Path) -> Path:
    if ledger.is_dir():
        return ledger / "chronicle.html"
    if part := Part.named(ledger.name):
        return ledger.with_name(f"ledger-{part.ledger}.html")
    return ledger.with_suffix(".html")
