"""Turns a draft of orders into the labelled choices that may follow it.

A draft is the text of a message so far, such as `move Mago to Gades; Hanni`. Its earlier lines are
finished orders, and its last is the one in hand, which is empty after a closing `;`.
"""

import re
from dataclasses import dataclass, field

from bot.dice.ledger import as_json
from bot.engine.choices import Choice, is_spelt_by, path_to, search, words_of
from bot.engine.grammar import split_lines
from bot.engine.refusals import Illegal, Refusal
from bot.engine.view import View
from bot.referee.pad.trials import Lost, Position, Trial
from bot.render.wording import Wording, unescaped

SHORT = 200
"""Characters: about eight orders."""
MOST_OPENED = 8
"""How many lists of choices are read in search of words that no nearer choice has."""
MOST_NAMES = 6

_NO_NAMES = {"the", "of", "and"}
"""Words that a name may hold, and that name nothing."""


@dataclass
class Draft:
    before: Trial
    """Of the finished orders."""
    lost: list[Lost]
    path: list[Choice] = field(default_factory=list)
    """The choices that have been made towards the order in hand."""
    choices: list[Choice] = field(default_factory=list)
    """What may come next."""
    after: Trial | None = None
    """Of all the orders, if the one in hand is complete."""
    unknown: list[str] = field(default_factory=list)
    """Words of the order in hand that lead to no choice."""
    typed_only: bool = False
    """Whether the order in hand is legal, though no choice spells it."""

    @property
    def is_offered(self) -> bool:
        """Whether the choices account for the order in hand."""
        return not (self.unknown or self.typed_only)

    @property
    def sendable(self) -> Trial | None:
        """The orders that could be sent without leaving one half made."""
        return self.after or (self.before if self.before.lines and not self.path else None)

    @property
    def sketch(self) -> View | None:
        """A picture of a secret answer as it stands, if the question draws one."""
        question, order = self.before.question, self.after.orders[-1] if self.after else None
        return question.sketch(self.before.war, order) if question else None

    @property
    def text(self) -> str:
        """As far as it was understood."""
        return self.with_line(self.path[-1].draft if self.path else "")

    @property
    def back(self) -> str:
        """The draft as it was one step earlier."""
        if not self.path:
            return "; ".join(self.before.lines)
        return self.with_line(self.path[-2].draft if self.path[1:] else "")

    def with_line(self, line: str) -> str:
        """The finished orders, with another in hand."""
        return "; ".join([*self.before.lines, line]).strip()


def read_draft(position: Position, text: str) -> Draft:
    """Lines that are not legal, or no longer, are left out and listed as lost."""
    earlier, _, last = re.sub(r"[\n；]", ";", text).rpartition(";")
    before, lost = position.salvage(split_lines(earlier))
    present = _read_line(position, before, lost, last)
    for trial in () if present.is_offered else position.onward(before):
        later = _read_line(position, trial, lost, last)
        # Who types `done` may mean this question, and must not lose the turn that follows it.
        if later.is_offered and not (later.after and later.after.orders[-1].closes):
            return later
    return present


def orders_naming(position: Position, earlier: str, line: str) -> tuple[Draft, list[Choice]]:
    """The choices that use the most of a line's names, and the finished orders that they follow."""
    words = _names_in(position, line)
    before, lost = position.salvage(split_lines(earlier))
    best: tuple[int, Trial, list[Choice]] = 0, before, []
    for trial in (before, *position.onward(before)):
        found = search(trial.choices(), words, MOST_OPENED)
        # A city shares its name with its region, and is likelier to be meant than a hex there.
        named = [len(words_of(choice.draft).keys() & words) for choice in found]
        if found and (hits := found[0].hits(words)) > best[0]:
            best = hits, trial, [c for c, n in zip(found, named, strict=True) if n == max(named)]
    _, trial, found = best
    return Draft(trial, lost), found


def is_short(text: str) -> bool:
    """Whether a draft can be read on the event loop. A longer one needs a thread."""
    return len(text) <= SHORT


def label(words: Wording, choice: Choice) -> str:
    """In plain text."""
    if not choice.says:
        return choice.draft
    return unescaped(words(f"choices.{choice.says}", **as_json(dict(choice.facts))))


def heading(words: Wording, choice: Choice) -> str:
    """The title under which it is listed, in plain text. It may have none."""
    if not choice.heading:
        return choice.group
    return unescaped(words(f"headings.{choice.heading}", choice.group))


def _names_in(position: Position, line: str) -> list[str]:
    """Word by word, and spelt as the choices spell them."""
    game, war = position.game, position.war
    known = words_of(" ".join(game.vocabulary(war))).keys() - _NO_NAMES
    spellings = game.subjects(war, position.side)
    names = [spellings.exactly(word) or word for word in words_of(line) if word in known]
    return list(words_of(" ".join(names)))[:MOST_NAMES]


def _read_line(position: Position, before: Trial, lost: list[Lost], last: str) -> Draft:
    draft, first = Draft(before, list(lost)), before.choices()
    draft.path = path_to(first, last)
    if not is_spelt_by(draft.path, last):
        _read_typed(draft, position, first, last)
        return draft
    draft.choices = draft.path[-1].following() if draft.path else first
    if draft.path and draft.path[-1].complete:
        _complete(draft, position, draft.path[-1].draft)
    return draft


def _read_typed(draft: Draft, position: Position, first: list[Choice], typed: str) -> None:
    """Words that no choice spells are an order in other words, or narrow the choices."""
    if _complete(draft, position, typed) and draft.after:
        understood = str(draft.after.orders[-1])
        draft.path = path_to(first, understood)
        if not (is_spelt_by(draft.path, understood) and draft.path[-1].complete):
            draft.path.append(Choice(typed.strip(), complete=True))
            draft.typed_only = True
        draft.choices = [draft.path[-1], *draft.path[-1].following()]
        return
    last = draft.path[-1] if draft.path else None
    following = last.following() if last else first
    unread = list(words_of(typed) - words_of(last.draft if last else ""))
    are_verbs = set(unread) <= set(position.game.grammar.openers)
    found = search(following, unread, MOST_OPENED, anyones=are_verbs)
    if not found or found[0].hits(unread) < len(unread):
        draft.choices, draft.unknown = following, unread
        if last and last.complete:
            draft.choices = [last, *following]
    elif len(found) == 1 and not found[0].complete:
        draft.path, draft.choices = path_to(first, found[0].draft), found[0].following()
    else:
        draft.choices = found


def _complete(draft: Draft, position: Position, line: str) -> bool:
    try:
        draft.after = position.attempt([*draft.before.lines, line.strip()])
    except Illegal as refusal:
        draft.lost.append(Lost(line.strip(), refusal))
    except Refusal:
        pass  # It is only the beginning of an order.
    return draft.after is not None
