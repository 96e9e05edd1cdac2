"""Reads the seats of a new game, and finds the one that a player means."""

import re
from collections import Counter

from bot.engine.names import Names, find, fold
from bot.engine.refusals import NotUnderstood, Refusal
from bot.referee.state.match import DRAW, Match
from bot.referee.state.other_game import MODERATOR, ORGANISER

FEWEST_SEATS, MOST_SEATS = 2, 12
LONGEST_TITLE, LONGEST_SEAT = 80, 32
EVERYONE = ("all", "everyone", "everybody")

_RESERVED = (*EVERYONE, ORGANISER, MODERATOR, DRAW, "organizer", "next", "me", "referee")
_COUNTED = re.compile(r"(\d{1,4})(?: players| seats| sides)?")
_THE_WORD_GAME = re.compile(r"^game ?: ", re.IGNORECASE)
_TITLE_AND_SEATS = [
    re.compile(form, re.DOTALL)
    for form in (r"(.*):([^:]*)", r"([^\n]*)\n(.*)", r"(.*) [-–—] (.*)", r"(.*)\(([^()]*)\)\.?")
]
_VERSUS = re.compile(r" (?:vs?\.?|versus|against) |/", re.IGNORECASE)
_AND = re.compile(r"(?:^| )(?:and|&) ", re.IGNORECASE)
_MENTION = re.compile(r"<@!?(\d+)>|@(\S+)")
_MOST_WORDS = 8


def read_opening(text: str) -> tuple[str, list[str]]:
    """The title and the seats. A title can have colons of its own, so the last one divides them."""
    text = _THE_WORD_GAME.sub("", text)
    divided = next(filter(None, (form.fullmatch(text) for form in _TITLE_AND_SEATS)), None)
    title, seats = (_tidy(divided[1]), _listed(divided[2])) if divided else ("", [])
    if not fold(title) or not seats:
        raise NotUnderstood("seats_wanted", title=title or _tidy(text))
    if len(title) > LONGEST_TITLE:
        raise Refusal("long_title", most=LONGEST_TITLE)
    if not FEWEST_SEATS <= len(seats) <= MOST_SEATS:
        raise Refusal("how_many_seats", seats=seats, fewest=FEWEST_SEATS, most=MOST_SEATS)
    counts = Counter(map(fold, seats))
    for seat in seats:
        # Without a letter, a seat's name could be a user's id.
        is_a_name = any(map(str.isalpha, seat)) and not set(seat) & set("<>@`")
        if not is_a_name or len(seat) > LONGEST_SEAT or fold(seat) in _RESERVED:
            raise Refusal("not_a_seat_name", seat=seat, most=LONGEST_SEAT)
        if counts[fold(seat)] > 1:
            raise Refusal("seat_twice", seat=seat)
    return title, seats


def seat_named(match: Match, text: str) -> str:
    """By its name, a beginning of that, its initials, or a mention of its player."""
    if found := _MENTION.fullmatch(text.strip()):
        if not (sides := match.sides_of(found[1] or found[2])):
            raise Refusal("not_seated")
        return sides[0]
    typed = fold(text).strip(",:")
    if exact := Names.of(match.seats).exactly(typed):
        return exact
    return find(typed.removeprefix("as ").removeprefix("the "), "seat", *_names(match))


def without_seat(match: Match, text: str) -> tuple[str | None, str]:
    """The seat that the text's first words name in full or by initials, and what follows."""
    words = list(re.finditer(r"[^\s:,]+", text))[:_MOST_WORDS]
    for word in reversed(words):
        typed = fold(text[: word.end()])
        for names in _names(match):
            if seat := names.exactly(typed) or names.exactly(typed.removeprefix("the ")):
                return seat, text[word.end() :].lstrip(":, \n")
    return None, text


def _names(match: Match) -> tuple[Names, Names]:
    """In full, and in the short forms that only one seat has."""
    short = [(form, seat) for seat in match.seats for form in _short_forms(fold(seat))]
    counts = Counter(form for form, _ in short)
    return Names.of(match.seats), Names({form: seat for form, seat in short if counts[form] == 1})


def _short_forms(name: str) -> set[str]:
    words = name.removeprefix("the ").split()
    whole = " ".join(words)
    return {
        whole,
        f"{whole}s",
        *(["".join(word[0] for word in words), *words] if words[1:] else []),
    }


def _listed(text: str) -> list[str]:
    if counted := _COUNTED.fullmatch(fold(text)):
        return [f"Player {n + 1}" for n in range(int(counted[1]))]
    seats = [seat for item in re.split("[,;\n]", text) for seat in _VERSUS.split(_tidy(item))]
    seats = [seat for seat in map(_tidy, seats) if seat]
    # `and` is part of a name, as in `Britain and France`, except where it would end a list.
    if seats and not _VERSUS.search(text):
        seats[-1:] = filter(None, _AND.split(seats[-1], maxsplit=1))
    return seats


def _tidy(text: str) -> str:
    printable = "".join(c for c in " ".join(text.split()) if c.isprintable())
    return printable.removeprefix("- ").strip(' .*_"“”')
