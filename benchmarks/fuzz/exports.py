"""Forges exports as a host could, with true hashes and faces, so that `verify` must replay them.

An input has a line for each change: `LEDGER ENTRY PATH=VALUE`, as in `0 3 result.total=7`.
"""

import asyncio
import json
import lzma
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import Any

import msgspec

from bot.dice.ledger import Entry, digest
from bot.dice.ledger.audit import Unsound
from bot.referee import replay
from bot.referee.referee import open_referee, shipped_library
from bot.render.wording import REFEREE
from tests.club import Club

FIXTURES = Path(__file__).parents[2] / "tests/fixtures/0.1.0"
LONGEST_LEDGER = 14
FOLLOWING = 2
"""Entries kept after the last that is changed."""

_COMMANDS = (
    *("table add crt\nDie,1:1,2:1\n1-3,AR,EX\n4-6,EX,DE", "resolve crt 8+4 vs 5 A; 1-1 +1"),
    *("roll d6 on crt 2:1", "roll 2d6 total<=7", "resolve punic-wars/combat 12 5"),
    *("deck new cup a, 3x b", "draw", "draw to hand", "seal at dawn", "close"),
)


class Forger:
    def __init__(self) -> None:
        exports = [path.read_text("utf-8") for path in sorted(FIXTURES.glob("*.jsonl"))]
        for name in ("abandoned", "beacon", "dice-closed", "peace", "resigned"):
            exports.append(
                lzma.decompress((FIXTURES / f"stored/{name}.jsonl.xz").read_bytes()).decode()
            )
        self._ledgers = [
            [json.loads(line) for line in export.split("\n")[:-1][:LONGEST_LEDGER]]
            for export in [*exports, *asyncio.run(_new_exports())]
        ]

    @property
    def seeds(self) -> list[str]:
        """One for each field of each kind of entry in each ledger."""
        found = {
            (number, entry["kind"], path): f"{number} {n} {path}={json.dumps(value)}"
            for number, entries in enumerate(self._ledgers)
            for n, entry in reversed(list(enumerate(entries)))
            for path, value in _fields(
                {k: entry[k] for k in ("kind", "by", "at", "text", "result")}
            )
        }
        return [seed for seed in found.values() if len(seed) < 300]

    def verify(self, text: str) -> None:
        export = self._forged(text) or text
        try:
            stop = replay.verify(export, shipped_library()).stop
        except Unsound as unsound:
            REFEREE(f"unsound.{unsound.reason}", **unsound.facts)
        else:
            assert not stop or stop.why != "bug", f"The replay failed at {text!r}"

    def _forged(self, text: str) -> str | None:
        """None if the text does not name fields of a ledger."""
        try:
            changes = [line.split(" ", 2) for line in text.split("\n")]
            last = max(int(n) for _, n, _ in changes)
            entries = deepcopy(self._ledgers[int(changes[0][0])][: last + 1 + FOLLOWING])
            for _, n, change in changes:
                _change(entries[int(n)], *change.split("=", 1))
            return "".join(json.dumps(entry) + "\n" for entry in _mended(entries))
        except (ValueError, LookupError, TypeError, RecursionError):
            return None


async def _new_exports() -> list[str]:
    async with open_referee(None, relays=()) as referee:
        club = Club(referee)
        for command in _COMMANDS:
            await club.must("ann", command, private=True)
        exports = [await club.export()]
        for game in shipped_library().boxes:
            reply = await club.start(game, channel=game)
            for _ in range(3):
                asked = reply.waiting[0]
                reply = await club.must(asked.user, f"order {asked.options[0]}", channel=game)
            for command in ("deadline 2 days", "standing bold", "offer draw"):
                await club.say("ann", command, channel=game, private=True)
            exports.append(await club.export(channel=game))
        return exports


def _fields(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    if path:
        yield path, value
    if isinstance(value, dict | list) and not path.endswith("events"):
        inner = value.items() if isinstance(value, dict) else enumerate(value[:1])
        for key, each in inner:
            yield from _fields(each, f"{path}.{key}".lstrip("."))


def _change(entry: Any, path: str, written: str) -> None:
    *way, last = (int(key) if key.isdecimal() else key for key in path.split("."))
    for key in way:
        entry = entry[key]
    entry[last] = written
    with suppress(ValueError):
        entry[last] = json.loads(written)


def _mended(entries: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    previous = ""
    for fields in entries:
        fields["prev"] = previous
        if fields.get("rolls"):
            entry = msgspec.convert(fields, Entry)
            stream = entry.stream(bytes.fromhex(entry.key), entry.beacon)
            for roll in fields["rolls"]:
                roll["faces"] = [stream(roll["sides"]) for _ in roll["faces"]]
        del fields["hash"]
        fields["hash"] = previous = digest(fields)
        yield fields
