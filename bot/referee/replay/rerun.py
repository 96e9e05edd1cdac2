"""Plays a game again from its ledger, checking that each entry follows from those before."""

from typing import Any

import msgspec

from bot.dice.ledger import REFEREE, Entry, as_json, digest
from bot.dice.ledger.audit import Unsound
from bot.dice.rolls import Dice
from bot.engine.instructions import Given
from bot.engine.play import Play
from bot.engine.refusals import Refusal
from bot.referee.library import Edition, Library
from bot.referee.replay.secrets import Warrants
from bot.referee.state.match import Amend, Offer, Peace, Rewind, Terms

_LEAVE_THE_BOARD_ALONE = (
    *("offer", "decline", "standing", "later", "deadline", "pause", "resume", "notify", "timer"),
    *("vacancy", "substitute", "abandon", "relocate", "dice"),
)


class Rerun:
    def __init__(self, library: Library, entries: list[Entry]) -> None:
        self._library, self._opening = library, entries[0].result
        self._entries, self._warrants = entries, Warrants(entries)
        self._edition: Edition | None = None
        self._states: list[bytes] = []
        """The state after each entry."""
        self._state = b""
        self._last_die = 0
        self._players: dict[str, str] = {}
        self._offer: Offer | None = None

    def follow(self, entry: Entry, dice: Dice) -> bool:
        """Whether the entry is a game's, and could be replayed."""
        asked = self._entries[entry.n - 1] if entry.beacon else entry
        self._states += [self._state] * (entry.n - len(self._states))
        if "game" not in self._opening:
            return entry.kind == "dice"
        if entry.kind in ("open", "rules"):
            self._take_up(entry)
            return True
        if "view" not in entry.result and entry.kind not in _LEAVE_THE_BOARD_ALONE:
            return False
        self._seat(entry, asked)
        if entry.kind == "offer":
            self._offer = msgspec.convert(entry.result, Offer)
        if self._edition:
            self._warrants.read(entry, asked, self._edition, self._state)
            if "view" in entry.result:
                self._play(entry, self._edition, dice)
        return bool(self._edition) or "view" not in entry.result

    def _take_up(self, entry: Entry) -> None:
        """Replay goes on from here only if we hold the very rules and data that it names."""
        self._edition, result = None, entry.result
        if not (edition := self._library.edition_of(self._opening)):
            return
        if (result["rules"], result["data"]) != (edition.game.rules_version, edition.digest):
            return
        self._edition = edition
        if entry.kind == "open":
            self._state = edition.set_up(result["options"])
        else:
            self._state = result["state"].encode()
            self._warrants.excuse(edition.game.sides)

    def _seat(self, entry: Entry, asked: Entry) -> None:
        result = entry.result
        if entry.kind == "join":
            for key, player in (("side", asked.by), ("computer", REFEREE)):
                if key in result:
                    self._players.setdefault(result[key], player)
        elif entry.kind == "substitute":
            self._players[result["seat"]] = result["user"]
        author = self._players[result["side"]] if "side" in result else asked.by
        if asked.by != (REFEREE if entry.kind == "timer" else author):
            raise Unsound(entry.n, "not_his_seat")

    def _play(self, entry: Entry, edition: Edition, dice: Dice) -> None:
        result = entry.result
        war = edition.load(
            self._states[result["back_to"]] if "back_to" in result else self._state, dice
        )
        self._act(entry, edition, war)
        for given in msgspec.convert(result["orders"], list[Given]):
            if not self._warrants.cover(given, entry, edition.game, war):
                raise Unsound(entry.n, "not_allowed")
            edition.game.apply(war, given)
        expect(
            entry, dice, events=war.events, view=digest(edition.game.view(war)), winner=war.winner
        )
        self._state = war.save()
        self._last_die = entry.n if entry.rolls else self._last_die

    def _act(self, entry: Entry, edition: Edition, war: Play[Any, Any]) -> None:
        game, result = edition.game, entry.result
        match entry.kind, self._agreed(entry):
            case "join", _ if len(self._players) == len(game.sides):
                game.start(war)
            case "resign", _:
                game.resign(war, result["side"])
            case "accept", Peace(drawn):
                game.make_peace(war, drawn=drawn)
            case "amend", Amend(amendment):
                game.correct(war, amendment)
            case "rewind", Rewind(n) if n == result["back_to"]:
                pass
            case "undo", _ if self._last_die <= result["back_to"]:
                pass
            case "join" | "order" | "standing" | "later" | "timer", _ if "back_to" not in result:
                pass
            case _:
                raise Refusal("not_asked")

    def _agreed(self, entry: Entry) -> Terms | None:
        """What the other side has offered to this entry's."""
        offer = self._offer
        return offer.terms if offer and offer.side != entry.result.get("side") else None


def expect(entry: Entry, dice: Dice, **result: object) -> None:
    if dice.rolls != entry.rolls:
        raise Unsound(entry.n, "other_dice")
    for name, value in result.items():
        if entry.result.get(name) != as_json(value):
            raise Unsound(entry.n, "other_result", name=name)
