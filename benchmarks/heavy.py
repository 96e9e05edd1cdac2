"""The heaviest commands that one user can send, one by one: `python -m benchmarks.heavy`.

It prints the worst by each measure or, with `--all`, every one.
"""

import asyncio
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import cycle, islice
from operator import itemgetter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.large_scenarios import LARGE, WIDE_BOARD
from benchmarks.long_ledger import add_rolls
from benchmarks.meters import cost_of, fill_caches
from benchmarks.referee import Client, client_of
from bot.chat.discord.parts import pack
from bot.dice.rolls import DieNeeded
from bot.engine.runner import Runner
from bot.referee.background.warming import warm_up
from bot.referee.history.parts import LARGEST_FILE
from bot.referee.messages import Document, Reply
from bot.referee.state.other_game import LARGEST_MOVE
from bot.referee.state.snapshot import Snapshot

USER = "heavy"
ROLLS, GAMES = 9_990, 200

_WORST = {
    "long": ("export", "verify", "report", "log rome"),
    "dice": ("roll 100x", "roll d6+"),
    "decks": ("draw 100 to", "deck reset"),
    "tables": ("table add", "resolve"),
    "files": ("new", "close"),
    "other": ("deck add", "done", "deal", "deck remove"),
    "large": ("order", "undo", "hint"),
    "grown": ("order", "undo"),
    "punic-wars": ("preview", "pad", "map"),
    "hannibal": ("later", "hint", "map"),
    "rome-at-war": ("options", "hint", "map"),
}
"""By the first word of a channel's name, how its costliest commands begin."""


@dataclass(frozen=True)
class Heavy:
    channel: str
    text: str
    file: Document | None = None
    is_typing: bool = False
    """It asks for autocomplete."""

    @property
    def is_worst(self) -> bool:
        """Whether it is among the 50 or so that the load benchmark has time for."""
        return not self.is_typing and self.text.startswith(_WORST.get(self.channel.split()[0], ()))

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
    heavy = [*_at_the_table(), *_with_files(), *await _with_no_rules(client)]
    for scenario, large in LARGE.items():
        heavy += await _in_a_game(client, scenario)
        heavy += await _in_a_large_game(client, scenario, Document("large.toml", large.encode()))
    heavy += [*await _in_a_grown_game(client), *await _with_twelve_users(client)]
    await _open(client, "long", "punic-wars second")
    await add_rolls(client, "long", ROLLS)
    reading = (
        "log",
        "log rome",
        "status",
        "report",
        "stats",
        "rewind 2",
        "verify 9000",
        "export csv",
    )
    # The chronicle is first, so that it is made while all the rest go on.
    return [Heavy("long", "export"), *heavy, *(Heavy("long", text) for text in reading)]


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


async def _with_no_rules(client: Client) -> list[Heavy]:
    """One user has all 12 seats, and 1,000 cards with the longest texts."""
    seats = [letter * 31 for letter in "ABCDEFGHIJKL"]
    await client.send("other", USER, f"new other {'Long ' * 15}: {', '.join(seats)}")
    for seat in seats:
        await client.send("other", USER, f"join {seat}")

    def sheet(first: int) -> Document:
        rows = (f"Card {n} {'x' * 68},{f'{n:04} ' * 290}" for n in range(first, first + 500))
        return Document("cards.csv", "\n".join(["Name,Text", *rows]).encode())

    await client.send("other", USER, "deck new events", sheet(0))
    move, words = Document("move.vlog", Random(1).randbytes(LARGEST_MOVE)), "word " * 1_190
    texts = (
        *("deal 8", "draw 100 to hand", "hand", "play Card 999", "deck left", "card Card 5"),
        "deck remove " + ", ".join(f"{'x' * 68} {n}" for n in range(100, 148)),
        *("discard 50 at random", "peek 100", "shuffle", "deck", f"note {words[:1_000]}"),
        *("pass to all", *(f"seal {seat}: {words[:5_900]}" for seat in seats)),
        *("status", "log", "file 16", "report", "verify", "export"),
    )
    return [
        Heavy("other", "deck add events", sheet(500)),
        *(Heavy("other", text, move) for text in ("done", "note moved", "verify")),
        *(Heavy("other", text) for text in texts),
    ]


async def _in_a_large_game(client: Client, scenario: str, file: Document) -> list[Heavy]:
    channel = f"large {scenario}"
    reply = await _open(client, channel, scenario, file)
    while not any(option.startswith("move") for option in reply.waiting[0].options):
        reply = await client.send(channel, USER, f"order {reply.waiting[0].options[0]}")
    orders = await _longest_legal(client, channel)
    texts = f"preview {orders}", "options", "hint", "forces", f"order {orders}", "undo", "done"
    return [Heavy(channel, text) for text in texts]


async def _in_a_grown_game(client: Client) -> list[Heavy]:
    """`amend` adds 40 units at a time, until two armies are near the largest position."""
    await _open(client, "grown", "hannibal full", Document("a", LARGE["hannibal full"].encode()))
    camps = ("Hannibal", "Rhone", "Saguntum"), ("Scipio", "Massilia", "Pisae")
    for leader, camp, city in camps * 7:
        for change in (f"strength {city} 40", *(f"position {leader} to {x}" for x in (city, camp))):
            await client.send("grown", USER, f"amend {change}")
            await client.send("grown", USER, "accept")
    orders = "; ".join(["drop 1 infantry with Hannibal", "pick up 1 infantry with Hannibal"] * 30)
    texts = f"order {orders}", "undo", "amend position Hannibal to Massilia", "accept", "attack"
    return [Heavy("grown", text) for text in (*texts, "preview stand", "stand", "deploy", "deploy")]


async def _with_twelve_users(client: Client) -> list[Heavy]:
    await client.send("twelve", USER, "new other Crowded: 12 players")
    for n, user in enumerate([USER, *map(str, range(11))], start=1):
        await client.send("twelve", user, f"join player {n}")
        await client.send("twelve", user, "notify dm")
    return [Heavy("twelve", "offer draw")]


async def _on_the_largest_board(client: Client) -> list[Heavy]:
    """With a ledger just short of 10 MB, nearly all of it dice."""
    reply = await _open(client, "wide", "punic-wars second", Document("a", WIDE_BOARD.encode()))
    size = 0
    while size < 0.99 * LARGEST_FILE:
        reply = await client.send("wide", USER, "roll " + "+".join(["d6"] * 1_000))
        size += len(reply.entry.line())
    texts = "map", "export", "export csv", "stats", "verify", "log", "status"
    return [Heavy("wide", text) for text in texts]


async def _open(client: Client, channel: str, scenario: str, file: Document | None = None) -> Reply:
    await client.send(channel, USER, f"new {scenario}", file)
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
        f"order {await _longest_legal(client, scenario)}",
        "undo",
        *("hint", "forces", "map", "status"),
    ]
    typing = [f"order {lines[:190]}", f"order {words[:190]}", f"order {words}"]
    return [Heavy(scenario, text) for text in texts] + [
        Heavy(scenario, text, is_typing=True) for text in typing
    ]


async def _longest_legal(client: Client, channel: str) -> str:
    """As many orders as can be given in one message, before a die or the enemy is needed."""
    ledger = await client.referee.ledgers.open_in(channel)
    match = ledger and Snapshot.load(ledger.snapshot).match
    assert match
    edition, lines = client.referee.library.edition_for(match), list[str]()
    game, war, rng = edition.game, edition.load(match.course.state), Random(1)
    side = game.prompts(war)[0].side
    with suppress(DieNeeded):
        while len(lines) < 60 and (prompt := game.prompts(war)[0]).side == side:
            moves = [option for option in prompt.options if option.startswith(("move", "sail"))]
            lines.append(rng.choice(moves or prompt.options[:1]))
            Runner(game, war).submit(side, lines[-1])
    return "; ".join(lines)


async def _messages_for(heavy: Heavy, client: Client) -> int:
    """As Discord is sent them, with the game's status. Only `map` has its pictures drawn."""
    if not (reply := await heavy.send(client)):
        return 0
    count = int(reply.stored)
    for message in reply.messages:
        files = [file for file in message.files if isinstance(file, Document)]
        files = await client.referee.mail.attachments(message) if heavy.text == "map" else files
        count += len(await asyncio.to_thread(pack, message, files))
    return count


async def table(every_row: bool) -> None:
    rows = []
    with TemporaryDirectory(dir=".") as folder:
        async with client_of(Path(folder) / "heavy.db") as client:
            await warm_up(client.referee.workers)
            for heavy in [*await prepare(client), *await _on_the_largest_board(client)]:
                await fill_caches(client)
                cost, count = await cost_of(_messages_for(heavy, client))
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
