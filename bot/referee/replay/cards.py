"""Rolls, resolves and deals again from a ledger, as rerun.py plays its game again."""

from bot.dice import notation
from bot.dice.decks import Deck
from bot.dice.ledger import SEALED, Entry, VaultRoll, as_json
from bot.dice.ledger.audit import KEYLESS, Unsound, opened_by
from bot.dice.rolls import Dice, DieNeeded
from bot.dice.tables.lookup import look_up
from bot.engine.names import fold
from bot.referee.library import Library
from bot.referee.pipeline import parse
from bot.referee.pipeline.subcommands import action_in, first_word
from bot.referee.replay.rerun import expect
from bot.referee.tabletop import tables
from bot.referee.tabletop.decks import ACTIONS, Dealer, Dealt

KINDS = ("roll", "resolve", "table", "deck", "draw", "seal", "call", "reveal", "consent")


class Recount:
    def __init__(self, library: Library, entries: list[Entry]) -> None:
        self._library = library
        self._opened = {seal.n: seal.text for entry in entries for seal in opened_by(entry)}
        last = entries[-1]
        self._vault_key = bytes.fromhex(last.result["vault_key"]) if last.kind == "close" else None
        self._vault_since = max(entry.n for entry in entries if entry.kind in KEYLESS)
        self._tables: dict[str, object] = {}
        self._decks: dict[str, Deck] = {}
        self.hidden: list[int] = []
        """The moves of cards that cannot be followed, since the vault has not been opened."""
        self.unseen: dict[int, list[str]] = {}
        """The cards that each entry moved in secret, now that they are known."""

    def follow(self, entry: Entry, asked: Entry, dice: Dice) -> bool:
        """False if the entry was made with other data than we hold."""
        text = parse.read(self._opened.get(asked.n, asked.text)).rest
        if entry.kind == "roll":
            expect(entry, dice, **notation.roll(text, dice).result)
        elif entry.kind == "resolve":
            return self._resolve(entry, text, dice)
        elif entry.kind in ("deck", "draw"):
            self._deal(entry, asked, text, dice)
        else:
            expect(entry, dice)
            if entry.kind == "table":
                self._tables[entry.result["table"]] = entry.result.get("content")
        return True

    def _resolve(self, entry: Entry, text: str, dice: Dice) -> bool:
        (typed, rest), name = first_word(text), entry.result["table"]
        if not any(fold(part).startswith(fold(typed)) for part in (name, name.partition("/")[2])):
            raise Unsound(entry.n, "other_result", name="table")
        if "/" in name:
            posted = tables.built_in(self._library).get(name)
            if not posted or posted.provenance["data"] != entry.result["data"]:
                return False
        else:
            # A table from another channel stands in the first entry that uses it.
            self._tables[name] = self._tables.get(name) or entry.result["content"]
            posted = tables.own(name, self._tables[name])
        lookup = look_up(posted.chart, rest)
        expect(entry, dice, **posted.result(lookup, lookup.resolve(dice)))
        return True

    def _deal(self, entry: Entry, asked: Entry, text: str, dice: Dice) -> None:
        if self.hidden:
            self.hidden.append(entry.n)
            return
        key = self._vault_key if entry.n > self._vault_since else None
        vault = Dice(entry.stream(key, entry.beacon)) if key else Dice.blind()
        dealer = Dealer(self._decks, asked.by)
        try:
            dealt = self._move(entry, asked, text, dealer, dice, vault)
        except DieNeeded:
            self.hidden.append(entry.n)
            return
        if [VaultRoll(x.purpose, x.sides, len(x.faces)) for x in vault.rolls] != entry.vault_rolls:
            raise Unsound(entry.n, "other_dice")
        expect(entry, dice, **{"cards": None, "hidden": None} | as_json(dealt))
        self.unseen[entry.n] = dealer.unseen

    @staticmethod
    def _move(
        entry: Entry, asked: Entry, text: str, dealer: Dealer, dice: Dice, vault: Dice
    ) -> Dealt:
        if entry.kind == "draw":
            return dealer.draw(text, dice, vault)
        action, rest = action_in(text, ACTIONS)
        if action in ("new", "add"):
            # The list may have come in a file.
            return dealer.add(entry.result["deck"], [str(card) for card in entry.result["cards"]])
        return dealer.move(str(action), rest.strip(), private=asked.text.startswith(SEALED))
