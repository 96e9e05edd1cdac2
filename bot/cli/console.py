"""What the subcommands share: a progress bar, and a way to stop with a sentence."""

from typing import NoReturn

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress, TimeElapsedColumn

from bot.engine.names import find
from bot.engine.refusals import Refusal
from bot.referee.library import names_of
from bot.referee.pipeline.refusals import explain
from bot.referee.referee import shipped_library
from bot.render.wording import REFEREE, with_and_without_theirs


def progress() -> Progress:
    """On standard error, so that results can be piped."""
    columns = (*Progress.get_default_columns()[:2], MofNCompleteColumn(), TimeElapsedColumn())
    return Progress(*columns, console=Console(stderr=True), redirect_stdout=False)


def fail(message: str, code: int = 2) -> NoReturn:
    typer.echo(with_and_without_theirs(message)[0], err=True)
    raise typer.Exit(code)


def scenario_named(game: str, scenario: str | None) -> tuple[str, str]:
    library = shipped_library()
    try:
        game = find(game, "game", library.names)
        cover = library.boxes[game].cover
        return game, find(scenario or cover.default_scenario, "scenario", names_of(cover.scenarios))
    except Refusal as refusal:
        fail(explain(REFEREE, refusal))
