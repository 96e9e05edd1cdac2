"""The heaviest commands that one user can send, one by one: `python -m benchmarks.heavy`.

It prints the worst by each measure or, with `--all`, every one.
"""

import asyncio
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle, islice
from operator import itemgetter
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.long_ledger import add_rolls
from benchmarks.meters import cost_of, fill_caches
from benchmarks.referee import Client, client_of
from bot.chat.discord.parts import pack
from bot.referee.background.warming import warm_up
from bot.referee.messages import Document, Reply

USER = "heavy"
ROLLS, GAMES = 9_000, 200
SCENARIOS = "punic-wars second", "hannibal full", "rome-at-war zama"


@dataclass(frozen=True)
class Heavy:
    channel: str
    text: str
    file: Document | None = None
    is_typing: bool = False
    """It asks for autocomplete."""

    async def send(self, client: Client) -> Reply | None:
        command = client.command(self.channel, USER, self.text, self.file)
        if self.is_typing:
            await client.referee.suggest(command)
            return None
        reply = await client.referee.handle(command)
        await client.referee.mail.mark_sent(*reply.messages)
        return reply


async def prepare(client: Client) -> list[Heavy]:
    """Fill some channels to every limit, and give the commands that are heaviest in them."""
    cards = ", ".join(f"20x {n} {'card ' * 14}" for n in range(50))
    await client.send("decks", USER, f"deck new cards {cards}")
    for n in range(GAMES):
        await client.send(f"heavy {n}", USER, "new rome-at-war zama")
        await client.send(f"heavy {n}", USER, "join rome")
    heavy = [*_at_the_table(), *_with_files()]
    for scenario in SCENARIOS:
        heavy += await _in_a_game(client, scenario)
    await _open(client, "long", "punic-wars second")
    await add_rolls(client, "long", ROLLS)
    reading = "log", "log rome", "status", "report", "stats", "rewind 2", "verify 9000", "export"
    return heavy + [Heavy("long", text) for text in (*reading, "export csv")]


def _at_the_table() -> Iterator[Heavy]:
    for text in (
        "roll 100x 10d1000000 " + "label " * 50,
        "roll " + "; ".join(f"10d6kh5 {n} {'label ' * 7}" for n in range(100)),
        "roll " + "+".join(["d6"] * 1_000) + " a" + "\t" * 2_900 + "b",
        "roll 300d2!",
        "stats",
        "seal " + "word " * 1_190,
        "help",
        "rules hannibal battle",
        "mygames",
        "```\n" * 40 + "1",
    ):
        yield Heavy("dice", text)
    for text in (
        "draw 100 to hand",
        "hand",
        "roll d6",
        "deck reset",
        "draw 100",
        "deck",
        "shuffle",
    ):
        yield Heavy("decks", text)


def _with_files() -> Iterator[Heavy]:
    rows = [",".join(["d200", *(f"{n}:1" for n in range(1, 51))])]
    rows += [",".join([str(r), *(f"{r} {c} {'x' * 88}" for c in range(50))]) for r in range(1, 201)]
    yield Heavy("tables", "table add big", Document("big.csv", "\n".join(rows).encode()))
    for text in ("table big", "odds big 30:1", "resolve big " + "; ".join(["30:1 +1"] * 50), "log"):
        yield Heavy("tables", text)
    padded = b"title = 'Long'\n" + b"# comment\n" * 19_000
    yield Heavy("files", "new hannibal full", Document("long.toml", padded))
    yield Heavy("files", "close")
    faulty = padded + b"[rules.battle]\nstands_on = 'x'"
    yield Heavy("files", "new hannibal full", Document("faulty.toml", faulty))


async def _open(client: Client, channel: str, scenario: str) -> Reply:
    await client.send(channel, USER, f"new {scenario}")
    await client.send(channel, USER, "join carthage")
    return await client.send(channel, USER, "join rome")


async def _in_a_game(client: Client, scenario: str) -> list[Heavy]:
    options = (await _open(client, scenario, scenario)).waiting[0].options
    lines = "; ".join(islice(cycle(options), 60))[:5_900]
    words = " ".join(islice(cycle(" ".join(options).split()), 1_500))[:5_900]
    texts = [
        *(f"{verb} {lines}" for verb in ("order", "preview", "pad", "options", "later")),
        *(f"{verb} {words}" for verb in ("order", "pad", "standing", "amend", "rules", "log")),
        f"order {options[0]}; {words[:150]}",
        f"standing cautious {' '.join(words.split()[:79])}",
        "order " + " and ".join(islice(cycle(options), 300))[:5_900],
        "order " + "; ".join([words[:95]] * 60),
        f"show {words[:100]}",
        f"order {await _longest_legal(client, scenario, options)}",
        "undo",
        *("hint", "forces", "map", "status"),
    ]
    typing = [f"order {lines[:190]}", f"order {words[:190]}", f"order {words}"]
    return [Heavy(scenario, text) for text in texts] + [
        Heavy(scenario, text, is_typing=True) for text in typing
    ]


async def _longest_legal(client: Client, channel: str, options: list[str]) -> str:
    """As many of the options as can be given in one message."""
    lines: list[str] = []
    for option in options[:60]:
        trial = await Heavy(channel, f"preview {'; '.join([*lines, option])}").send(client)
        lines += [option] if trial and trial.ok and option != "done" else []
    return "; ".join(lines)


async def table(every_row: bool) -> None:
    rows = []
    with TemporaryDirectory(dir=".") as folder:
        async with client_of(Path(folder) / "heavy.db") as client:
            await warm_up(client.referee.workers)
            for heavy in await prepare(client):
                await fill_caches(client)
                cost, reply = await cost_of(heavy.send(client))
                count = sum(len(pack(message, [])) for message in reply.messages) if reply else 0
                rows.append((heavy, cost.hold * 1000, cost.seconds, cost.megabytes, count))
    worst = [max(rows, key=itemgetter(column)) for column in range(1, 5)]
    print(f"| Of {len(rows)} heavy commands | Holds the loop | Processor | Memory | Messages |")
    print("|---|---|---|---|---|")
    for heavy, hold, seconds, megabytes, count in rows if every_row else dict.fromkeys(worst):
        print(
            f"| `{_brief(heavy.text)}` in {heavy.channel} "
            f"| {hold:.0f} ms | {seconds:.2f} s | {megabytes:.0f} MB | {count} |"
        )


def _brief(text: str) -> str:
    return " ".join(text.replace("`", "").replace("|", "").split())[:40]


if __name__ == "__main__":
    asyncio.run(table("--all" in sys.argv))
