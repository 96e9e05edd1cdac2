"""`fetial check`."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.console import fail
from bot.cli.verify import read_at_most
from bot.dice.card_sheets import Sheet
from bot.dice.tables.printed import OwnChart
from bot.dice.tables.understand import understand
from bot.engine.refusals import Refusal
from bot.referee.editions.scenario_file import ScenarioFile, understood
from bot.referee.messages import LARGEST_ATTACHMENT
from bot.referee.pipeline.refusals import explain
from bot.referee.referee import shipped_library
from bot.referee.tabletop.cards.sheets import cards_in_file, is_of_cards
from bot.referee.tabletop.spreadsheets import cells_in_file
from bot.render.columns import aligned
from bot.render.wording import REFEREE, unescaped, with_and_without_theirs


def check(
    file: Annotated[
        Path,
        typer.Argument(
            exists=True,
            dir_okay=False,
            help="A table or cards (CSV, TSV, xlsx), or a scenario (.toml).",
        ),
    ],
) -> None:
    """Print a table, a sheet of cards or a scenario as it is understood, or say what is wrong."""
    content = read_at_most(file, LARGEST_ATTACHMENT + 1)
    try:
        told = _scenario(content) if file.suffix.lower() == ".toml" else _sheet(file, content)
    except Refusal as refusal:
        fail(explain(REFEREE, refusal), 1)
    typer.echo(with_and_without_theirs(told)[0])


def _scenario(content: bytes) -> str:
    return understood(ScenarioFile(content).edition(shipped_library()))


def _sheet(file: Path, content: bytes) -> str:
    if len(content) > LARGEST_ATTACHMENT:
        raise Refusal("file_too_large", most=LARGEST_ATTACHMENT)
    found = cards_in_file(file.name, content, file.stem) if is_of_cards(content) else None
    return _cards(found) if isinstance(found, Sheet) else _table(content)


def _cards(sheet: Sheet) -> str:
    lines = [unescaped(REFEREE("decks.row", card)) for card in sheet.cards]
    return "\n".join([*lines, "", unescaped(REFEREE("decks.how_read", sheet))])


def _table(content: bytes) -> str:
    reading = understand(cells_in_file(content))
    lines = aligned(OwnChart(reading.table).grid())
    return "\n".join([*lines, "", REFEREE("tables.checked", reading)])
