"""Two players are invited and play the Third War. Then the export is compared with their mail."""

import asyncio
import json
import re
import signal
import sqlite3
import sys
import time
from asyncio.subprocess import PIPE, Process
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import closing
from dataclasses import dataclass
from email.message import EmailMessage
from pathlib import Path
from random import Random

from benchmarks.dovecot.player import REFEREE, Player, orders_in, text_of
from benchmarks.dovecot.provider import DOMAIN, HOST, PASSWORD, Provider

PATIENCE = 240
"""Seconds after which a mail that should have come never will."""
OUTAGE = 20

_CODE = re.compile(r"\b\w{4}-\w{4}-\w{4}\b")


@dataclass(frozen=True)
class Move:
    player: Player
    label: str
    """Of a roll in the same mail, by which the order after it is found again."""
    order: str
    is_refused: bool


class Trial:
    def __init__(self, folder: Path, seed: int, say: Callable[[str], None]) -> None:
        self._folder, self._rng, self._say = folder, Random(seed), say
        self._provider = provider = Provider(folder / "provider", ["referee", "ann", "bob"])
        self._players = Player(provider, "ann"), Player(provider, "bob")
        self._database, self._log = folder / "fetial.db", folder / "fetial.log"
        self._bot: Process | None = None
        self._moves: list[Move] = []
        self.done: Counter[str] = Counter()
        self.wrong: dict[str, int] = {}

    async def run(self) -> None:
        try:
            await self._provider.start_imap()
            await self._provider.start_smtp()
            await self._start_bot()
            await self._seat_players()
            await self._play()
            await self._examine(await self._export())
        finally:
            await self._stop_bot(signal.SIGTERM)
            self._provider.stop_smtp()
            await self._provider.stop_imap()

    async def _seat_players(self) -> None:
        ann, bob = self._players
        _, code = await self._fetial("invite")
        await self._reply(ann, "yes", await self._reply(ann, code.lower()))
        opening = "new punic-wars third\njoin carthage\ndeadline 2 days\ninvite rome"
        found = _CODE.search(text_of(await self._reply(ann, opening, ann.mails[-1])))
        assert found, text_of(ann.mails[-1])
        await self._reply(bob, "yes", await self._reply(bob, f"My code is {found[0]}"))

    async def _play(self) -> None:
        """Some mails meet a fault, by their number. Of the rest, every other one arrives twice."""
        faults = {4: self._without_smtp, 8: self._while_dead, 14: self._without_servers}
        faults |= dict.fromkeys(range(9, 13), self._and_kill)
        answered: set[str] = set()

        def to_play() -> list[Player]:
            latest = {player: player.mails[-1] for player in self._players}
            return [
                p for p, m in latest.items() if orders_in(m) and m["Message-ID"] not in answered
            ]

        def is_over() -> bool:
            return all("verify" in text_of(player.mails[-1]) for player in self._players)

        while True:
            await self._until(lambda: bool(to_play()) or is_over())
            if not to_play():
                return
            player, n = to_play()[0], len(self._moves)
            turn, label = player.mails[-1], f"throw{n}x"
            answered.add(turn["Message-ID"])
            # Ending a turn is likely enough that the war takes some dozens of mails.
            orders = orders_in(turn)
            is_done = "done" in orders and self._rng.random() < 0.5
            order = "done" if is_done else self._rng.choice(orders)
            fault = faults.get(n, self._twice if n % 2 else Player.send)
            self._say(f"{n}: {player.name}, {order} ({fault.__name__.strip('_')})")
            answer = await self._reply(player, f"roll d1000 {label}\n{order}", turn, fault)
            self._moves.append(Move(player, label, order, "Nothing was run" in text_of(answer)))

    async def _and_kill(self, player: Player, mail: EmailMessage) -> None:
        """By turns, as soon as the mail's roll is entered, and as soon as its order is."""
        count = "SELECT count(*) FROM entries"
        before, limit = self._stored(count), time.monotonic() + PATIENCE
        await player.send(mail)
        while self._stored(count) <= before + len(self._moves) % 2:
            assert time.monotonic() < limit, "The mail was not run."
            await asyncio.sleep(0.005)
        await self._stop_bot(signal.SIGKILL)
        is_halfway = self._stored(count) == before + 1
        self.done["SIGKILLs between a mail's roll and its order"] += is_halfway
        await self._start_bot()

    async def _twice(self, player: Player, mail: EmailMessage) -> None:
        self.done["mails delivered twice"] += 1
        await player.send(mail)
        await player.send(mail)

    async def _while_dead(self, player: Player, mail: EmailMessage) -> None:
        await self._stop_bot(signal.SIGKILL)
        await player.send(mail)
        await self._start_bot()

    async def _without_smtp(self, player: Player, mail: EmailMessage) -> None:
        self.done["outages of SMTP"] += 1
        self._provider.stop_smtp()
        await player.send(mail)
        await asyncio.sleep(OUTAGE)
        await self._provider.start_smtp()

    async def _without_servers(self, player: Player, mail: EmailMessage) -> None:
        self.done["outages of both servers"] += 1
        await player.send(mail)
        self._provider.stop_smtp()
        await self._provider.stop_imap()
        await asyncio.sleep(OUTAGE)
        await self._provider.start_imap()
        await self._provider.start_smtp()

    async def _export(self) -> Path:
        ann = self._players[0]
        answer = await self._reply(ann, "export ledger", ann.mails[-1])
        (file,) = (x for x in answer.walk() if (x.get_filename() or "").endswith(".jsonl"))
        export = self._folder / "ledger.jsonl"
        export.write_bytes(file.get_content())
        return export

    async def _examine(self, export: Path) -> None:
        lines, log = [await asyncio.to_thread(x.read_text, "utf-8") for x in (export, self._log)]
        entries = [json.loads(line) for line in lines.split("\n")[:-1]]
        texts = [entry["text"] for entry in entries]
        played = [move for move in self._moves if not move.is_refused]
        orders = [entry["text"] for entry in entries if entry["kind"] == "order"]
        rolls = Counter(text.rpartition(" ")[2] for text in texts if text.startswith("roll "))
        excused = self._stored("SELECT max(excused) FROM ledgers")
        self.done.update(
            {
                "mails with an order": len(self._moves),
                "of those, refused aloud": len(self._moves) - len(played),
                "entries": len(entries),
                "mails from the referee": sum(len(player.mails) for player in self._players),
                "sent again with the same Message-ID": sum(x.repeats for x in self._players),
                "seconds by which outages put the deadline back": excused,
            }
        )
        self.wrong = {
            "rolls lost": sum(not rolls[move.label] for move in played),
            "rolls made twice, or though refused": rolls.total()
            - len(rolls.keys() & {move.label for move in played}),
            "the orders entered are not those sent": orders != [move.order for move in played],
            "the game did not end": entries[-1]["kind"] != "close",
            "the export does not verify": (await self._fetial("verify", str(export)))[0],
            "the doctor finds fault": (await self._fetial("doctor"))[0],
            "outages counted against the players": excused < OUTAGE,
            "addresses or passwords in the export or log": len(
                re.findall(f"@{DOMAIN}|{PASSWORD}", lines + log)
            ),
            "errors in the log": log.count(" ERROR "),
        }

    def _stored(self, query: str) -> int:
        with closing(sqlite3.connect(f"{self._database.as_uri()}?mode=ro", uri=True)) as connection:
            return int(connection.execute(query).fetchone()[0])

    async def _reply(
        self,
        player: Player,
        words: str,
        answered: EmailMessage | None = None,
        send: Callable[[Player, EmailMessage], Awaitable[None]] = Player.send,
    ) -> EmailMessage:
        """Gives the next mail that he gets."""
        await player.fetch()
        had = len(player.mails)
        await send(player, player.write(words, answered))
        await self._until(lambda: len(player.mails) > had)
        return player.mails[-1]

    async def _until(self, holds: Callable[[], bool]) -> None:
        limit = time.monotonic() + PATIENCE
        while True:
            await asyncio.gather(*(player.fetch() for player in self._players))
            if holds():
                return
            last = [text_of(player.mails[-1]) for player in self._players if player.mails]
            assert time.monotonic() < limit, "\n".join(["No mail came after these:", *last])
            await asyncio.sleep(0.5)

    async def _start_bot(self) -> None:
        with self._log.open("ab") as log:
            self._bot = await self._launch("run", stdout=log.fileno(), stderr=log.fileno())

    async def _stop_bot(self, number: signal.Signals) -> None:
        if bot := self._bot:
            self._bot = None
            self.done["SIGKILLs"] += number is signal.SIGKILL
            bot.send_signal(number)
            await bot.wait()

    async def _fetial(self, *arguments: str) -> tuple[int, str]:
        process = await self._launch(*arguments, stdout=PIPE, stderr=PIPE)
        printed, _ = await process.communicate()
        return await process.wait(), printed.decode().strip()

    async def _launch(self, *arguments: str, stdout: int, stderr: int) -> Process:
        provider = self._provider
        settings = {
            "FETIAL_DB": str(self._database),
            "FETIAL_MAIL": REFEREE,
            "FETIAL_MAIL_PASSWORD": PASSWORD,
            "FETIAL_IMAP": f"imaps://{HOST}:{provider.imap_port}",
            "FETIAL_SMTP": f"smtps://{HOST}:{provider.smtp_port}",
            "SSL_CERT_FILE": str(provider.authority),
        }
        return await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", "from bot.cli.app import app; app()", *arguments),
            env=settings,
            cwd=Path(__file__).parents[2],
            stdout=stdout,
            stderr=stderr,
        )
