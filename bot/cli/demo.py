"""`fetial demo`."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from bot.chat.selfplay import SelfPlay, seeded_referee
from bot.cli.console import fail, progress, scenario_named
from bot.cli.verify import verify
from bot.games import GAMES
from bot.referee.history import exports


def demo(
    game: Annotated[str, typer.Argument()] = GAMES[0].name,
    scenario: Annotated[str | None, typer.Argument()] = None,
    out: Annotated[Path, typer.Option(help="Where its record goes.")] = Path("out/demo"),
    seed: Annotated[int, typer.Option(help="Another seed plays another game.")] = 1,
) -> None:
    """Play a whole game, computer against computer, leave its record, and verify it."""
    try:
        out.mkdir(parents=True, exist_ok=True)
        asyncio.run(_play(*scenario_named(game, scenario), out, seed))
    except OSError as error:
        fail(str(error))
    verify(out / "ledger.jsonl")


async def _play(game: str, scenario: str, out: Path, seed: int) -> None:
    channel, reports = [], []
    async with seeded_referee(seed) as referee:
        sides = referee.library.boxes[game].game.sides
        match = SelfPlay(referee, game, scenario, seed, computers=sides)
        with progress() as bar:
            task = bar.add_task(f"{game} {scenario}: maps", total=None)
            async for reply in match.play():
                for message in (message for message in reply.messages if not message.user):
                    text = message.text.replace("\n", "  \n")  # Discord keeps line breaks.
                    for picture in await referee.mail.attachments(message):
                        (out / picture.name).write_bytes(picture.content)
                        text += f"\n\n![]({picture.name})"
                        bar.advance(task)
                    channel.append(text)
                    reports += [text] if message.files else []
        ledger = await match.verified_export()
        (out / "ledger.jsonl").write_bytes(ledger)
        typer.echo("Writing the chronicle…", err=True)
        page = exports.tell(ledger.decode(), exports.Form.PAGE, referee.library)
        (out / "chronicle.html").write_bytes(page)
    (out / "channel.md").write_text("\n\n---\n\n".join(channel) + "\n", encoding="utf-8")
    (out / "reports.md").write_text("\n\n".join(reports) + "\n", encoding="utf-8")
    outcome = match.outcome
    typer.echo(
        f"{outcome.winner.title()} won after {outcome.turns} turns and {outcome.orders} orders."
    )
    typer.echo(f"Open {out / 'chronicle.html'} to read the game.")
    typer.echo("Beside it: reports.md with its maps, channel.md with every message, ledger.jsonl.")
