"""Checks, during a replay, that each order played was one that its side wrote or left."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import msgspec

from bot.dice.ledger import Entry, Seal
from bot.engine import proxy
from bot.engine.game import Game
from bot.engine.instructions import Given, Giver
from bot.engine.names import fold
from bot.engine.play import Play
from bot.engine.runner import read
from bot.engine.standing import StandingOrder
from bot.referee.library import Edition
from bot.referee.pipeline import parse
from bot.referee.play import left_orders

_GIVERS: dict[str, Giver] = {"order": "player", "later": "ahead", "standing": "standing"}


class Warrants:
    def __init__(self, entries: list[Entry]) -> None:
        opens = [seal for entry in entries for seal in entry.result.get("opens", ())]
        self._opened = {seal.n: seal.text for seal in msgspec.convert(opens, list[Seal])}
        self._written: defaultdict[str, set[str]] = defaultdict(set)
        self._standing: dict[tuple[str, int | None], StandingOrder] = {}
        self._unread: set[tuple[str, Giver]] = set()
        """Whose orders of which kind must be taken on trust, since some cannot be read yet."""

    def excuse(self, sides: Iterable[str]) -> None:
        """What was written under other rules has not been read."""
        self._unread |= {(side, giver) for side in sides for giver in _GIVERS.values()}

    def read(self, entry: Entry, asked: Entry, edition: Edition, state: bytes) -> None:
        """Take note of the command behind an entry, if it is public or has been opened."""
        if entry.kind not in _GIVERS:
            return
        side, war = entry.result["side"], edition.load(state)
        if asked.text.startswith("sealed:") and asked.n not in self._opened:
            self._unread.add((side, _GIVERS[entry.kind]))
            return
        sentence = parse.read(self._opened.get(asked.n, asked.text))
        _, left = left_orders.without_side(sentence.rest, [side])
        if entry.kind == "order":
            text = sentence.rest if sentence.verb in ("order", "orders") else sentence.whole
            self._written[side] |= {str(line.order) for line in read(edition.game, war, side, text)}
        elif left_orders.CLEAR.fullmatch(fold(left)):
            pass
        elif entry.kind == "later":
            self._written[side] |= set(
                left_orders.read_ahead(edition, war, side, left, asked.n).lines
            )
        else:
            self._standing[side, asked.n] = left_orders.read_standing(
                edition, war, side, left, asked.n
            )

    def cover(self, given: Given, entry: Entry, game: Game[Any, Any], war: Play[Any, Any]) -> bool:
        if not (question := war.question) or (given.n or 0) > entry.n:
            return False
        if given.by in ("forced", "deadline"):
            return given.order == str(question.default(war))
        if order := self._standing.get((given.side, given.n)):
            return proxy.answer(game, war, question, [order]) == given
        trusted = given.by == "default" or (given.side, given.by) in self._unread
        return trusted or (given.by != "standing" and given.order in self._written[given.side])
