"""`fetial chronicle`."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.console import fail
from bot.cli.verify import read_ledger
from bot.dice.ledger.audit import Unsound
from bot.referee import replay
from bot.referee.history import exports
from bot.referee.referee import shipped_library


def chronicle(
    ledger: Annotated[
        Path, typer.Argument(exists=True, dir_okay=False, help="An exported ledger, or a page.")
    ],
    out: Annotated[
        Path | None,
        typer.Option(
            help="A page (.html), a forum post (.md) or the rolls (.csv).",
            show_default="a page beside the ledger",
        ),
    ] = None,
) -> None:
    """Tell a ledger's game as one web page, which works offline and checks its own dice."""
    out = out or ledger.with_suffix(".html")
    try:
        form = exports.Form(out.suffix.lower().removeprefix("."))
    except ValueError:
        fail(f"--out names a file that ends in .html, .md or .csv, and {out} does not.")
    if out.resolve() == ledger.resolve():
        fail(f"That would write over {ledger}. Name another file with --out.")
    export, library = read_ledger(ledger), shipped_library()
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
