"""Plays a game again from its ledger, checking that each entry follows from those before."""

from typing import Any

import msgspec

from bot.dice.audit import Unsound
from bot.dice.ledger import Entry, as_json, digest
from bot.dice.rolls import Dice
from bot.engine.instructions import Given
from bot.engine.play import Play
from bot.referee.library import Edition, Library


class Rerun:
    def __init__(self, library: Library, opening: dict[str, Any]) -> None:
        self._library, self._opening = library, opening
        self._edition: Edition | None = None
        self._state = b""
        self._undoable: dict[int, bytes] = {}
        self._players: dict[str, str] = {}
        self._offer: dict[str, Any] = {}

    def follow(self, entry: Entry, dice: Dice) -> bool:
        """Whether the entry is a game's, and could be replayed."""
        match entry.kind:
            case "open" | "rules" if "game" in self._opening:
                self._take_up(entry)
            case "offer":
                self._offer = entry.result
            case "join" | "order" | "undo" | "resign" | "accept":
                if entry.kind == "join":
                    self._players.setdefault(entry.result["side"], entry.by)
                if not self._edition:
                    return False
                self._play(entry, self._edition, dice)
            case _:
                return entry.kind == "decline"
        return True

    def _take_up(self, entry: Entry) -> None:
        """Replay goes on from here only if we hold the very rules and data that it names."""
        self._edition = None
        box = self._library.boxes.get(self._opening["game"])
        if not box or self._opening["scenario"] not in box.cover.scenarios:
            return
        edition = box.edition(self._opening["scenario"])
        if (entry.result["rules"], entry.result["data"]) == (
            box.game.rules_version,
            edition.digest,
        ):
            self._edition = edition
            opening = entry.kind == "open"
            self._state = (
                edition.set_up(entry.result["options"])
                if opening
                else entry.result["state"].encode()
            )

    def _play(self, entry: Entry, edition: Edition, dice: Dice) -> None:
        before, result = self._state, entry.result
        if "side" in result and self._players[result["side"]] != entry.by:
            raise Unsound(entry.n, "not_his_seat")
        if entry.kind == "undo":
            before = self._undoable.pop(result["back_to"])
        war = edition.load(before, dice)
        self._act(entry, edition, war)
        expect(
            entry, dice, events=war.events, view=digest(edition.game.view(war)), winner=war.winner
        )
        self._state = war.save()
        if entry.rolls:
            self._undoable.clear()
        elif entry.kind == "order":
            self._undoable[entry.n - 1] = before

    def _act(self, entry: Entry, edition: Edition, war: Play[Any, Any]) -> None:
        game = edition.game
        if entry.kind == "join" and len(self._players) == len(game.sides):
            game.start(war)
        elif entry.kind == "resign":
            game.resign(war, entry.result["side"])
        elif entry.kind == "accept":
            game.make_peace(war, drawn=self._offer["terms"] == "draw")
        for given in msgspec.convert(entry.result.get("orders", []), list[Given]):
            game.apply(war, given)


def expect(entry: Entry, dice: Dice, **result: object) -> None:
    if dice.rolls != entry.rolls:
        raise Unsound(entry.n, "other_dice")
    for name, value in result.items():
        if entry.result.get(name) != as_json(value):
            raise Unsound(entry.n, "other_result", name=name)
