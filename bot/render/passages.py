"""A ledger's entries as a reader wants them: by whom, in what words, and in which turn."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from bot.dice.ledger import REFEREE, SEALED, Entry, with_commands
from bot.dice.ledger.audit import opened_by
from bot.render.story import Happened, standing


class Passage(Struct, frozen=True):
    entries: Sequence[Entry]
    index: int
    name: str
    """Whoever gave the command. Empty for the referee and the computer."""
    side: str
    text: str
    """The command, unless it is still sealed."""
    sealed: bool
    """Whether it was sent in secret."""
    set_aside: bool
    """Whether an undo or a rewind has taken it back."""

    @property
    def entry(self) -> Entry:
        """It is not kept here, so that a long ledger can be told from a file."""
        return self.entries[self.index]


class Scene(Struct, frozen=True):
    """The part of an entry that falls in one chapter: it may end a turn and begin the next."""

    passage: Passage
    chapter: int
    events: list[Happened]
    carried_over: bool = False


class Seating:
    """Follows who sits where in a game with no rules, as its entries go by."""

    def __init__(self, seated: Mapping[str, str] | None = None) -> None:
        self._seated, self._mover = dict(seated or {}), ""
        self._chosen: dict[str, str] = {}

    def follow(self, entry: Entry, user: str) -> str:
        """The seat for which the user wrote this entry: of several, that chosen or to play."""
        result = entry.result
        his = [seat for seat, player in self._seated.items() if player == user]
        likeliest = (seat for seat in (self._chosen.get(user), self._mover, *his) if seat in his)
        side = result.get("side") or next(likeliest, "")
        match entry.kind:
            case "join":
                self._seated[side] = user
            case "substitute":
                self._seated[result["seat"]] = result["user"]
            case "resign":
                self._seated.pop(side, None)
            case "seat":
                self._chosen[user] = side
            case "seal":
                self._chosen.pop(user, None)
            case "pass":
                self._mover, self._chosen = result.get("to", ""), {}
            case "timer":
                self._mover = result.get("to", self._mover)
        return str(side)


def passages(entries: Sequence[Entry]) -> list[Passage]:
    names, kept = names_in(entries), standing(entries)
    opened = {seal.n: seal.text for entry in entries for seal in opened_by(entry)}
    return [
        Passage(
            entries=entries,
            index=index,
            name="" if asked.by == REFEREE else names.get(asked.by, asked.by),
            side=str(entry.result.get("side", "")),
            text=opened.get(asked.n, "") if asked.text.startswith(SEALED) else asked.text,
            sealed=asked.text.startswith(SEALED),
            set_aside=entry.n not in kept and "view" in entry.result,
        )
        for index, (entry, asked) in enumerate(with_commands(entries))
    ]


def scenes(entries: Sequence[Entry]) -> Iterator[Scene]:
    """Chapters are numbered as `story.chapters` lists them."""
    chapter = 0
    for passage in passages(entries):
        events: list[Happened] = []
        began = chapter
        for event in () if passage.set_aside else passage.entry.result.get("events", ()):
            if event["event"] != "Report":
                events.append(event)
                continue
            yield Scene(passage, chapter, events, chapter > began)
            chapter, events = chapter + 1, []
        if events or chapter == began:
            yield Scene(passage, chapter, events, chapter > began)


def names_in(entries: Sequence[Entry]) -> dict[str, str]:
    """Each user's latest nickname."""
    return {
        entry.result.get("user", asked.by): str(entry.result["name"])
        for entry, asked in with_commands(entries)
        if entry.result.get("name")
    }


def players(entries: Sequence[Entry]) -> dict[str, list[str]]:
    """Who has held each side, in order. The computer has no name."""
    names, held = names_in(entries), dict[str, list[str]]()
    for entry, asked in with_commands(entries):
        result = entry.result
        if entry.kind == "join":
            seated = {result.get("side"): asked.by, result.get("computer"): REFEREE}
        elif entry.kind == "substitute":
            seated = {result["seat"]: result["user"]}
        else:
            continue
        for side, user in seated.items():
            if side:
                held.setdefault(side, []).append("" if user == REFEREE else names.get(user, user))
    return held
