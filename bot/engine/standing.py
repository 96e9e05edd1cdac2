"""Standing orders: a side's answers, given beforehand, to the questions of the enemy's turn."""

import re
from collections.abc import Iterable, Mapping

from msgspec import Struct

from bot.dice.tables import Odds
from bot.engine.names import Names, fold, nearest, take
from bot.engine.refusals import NotUnderstood, Refusal
from bot.engine.steps import Situation

ASK = "ask"
DOCTRINES = ("cautious", "bold", ASK)

_DURATION = re.compile(r"\b(?:(?:for )?(this) (?:turn|year)|until changed)\b")
_CONDITION = re.compile(
    r"""\b(?P<word>if|when|unless)\ (?:(?:the\ )?odds\ (?:are\ )?|(?:he\ is|i\ am|it\ is)\ )?
    (?P<state>outnumbered|weaker|stronger)?\ ?(?:by\ )?
    (?:(?P<high>\d{1,3})(?:\ ?:\ ?|\ to\ |\ )(?P<low>\d{1,3})(?:\ or\ (?:better|more))?)?""",
    re.VERBOSE,
)
_FILLER = ("always", "only", "will", "be", "for", "with", "at", "in", "doctrine")


class Condition(Struct, frozen=True):
    """That one side outnumbers the other or, with `odds`, has at least those."""

    enemys: bool
    odds: Odds | None
    unless: bool

    def holds(self, situation: Situation) -> bool:
        ours, theirs = situation.ours, situation.theirs
        found = Odds(theirs, ours) if self.enemys else Odds(ours, theirs)
        met = found.reaches(self.odds) if self.odds else found.attacker > found.defender
        return met != self.unless


class StandingOrder(Struct, frozen=True, omit_defaults=True):
    n: int
    """The entry that set it."""
    stance: str
    """A stance or a doctrine or, if `literal`, an order to be tried as it is."""
    literal: bool = False
    subjects: tuple[str, ...] = ()
    condition: Condition | None = None
    turn: int | None = None
    """The one turn in which it holds."""

    def covers(self, situation: Situation) -> bool:
        present = {*situation.leaders, *situation.places}
        return present.issuperset(self.subjects) and (
            not self.condition or self.condition.holds(situation)
        )

    def replaces(self, earlier: "StandingOrder") -> bool:
        return self._scope() == earlier._scope()

    def _scope(self) -> object:
        doctrine = self.stance in DOCTRINES
        topic = (
            "literal"
            if self.literal
            else "doctrine"
            if doctrine
            else self.stance.removeprefix("never ")
        )
        return topic, set(self.subjects), self.condition, self.turn


def by_precedence(orders: Iterable[StandingOrder]) -> list[StandingOrder]:
    """The more particular comes first, then a stance before a doctrine, then the later."""
    return sorted(
        orders, key=lambda o: (-len(o.subjects), o.stance in DOCTRINES, not o.condition, -o.n)
    )


def split_terms(text: str) -> tuple[str, Condition | None, bool]:
    """A standing order's words without its condition; that; and whether it is for this turn."""
    words = fold(text)
    duration = _DURATION.search(words)
    words = _DURATION.sub("", words)
    condition = None
    if found := _CONDITION.search(words):
        odds = Odds(int(found["high"]), int(found["low"])) if found["high"] else None
        if not (odds or found["state"]) or (odds and not (odds.attacker and odds.defender)):
            raise NotUnderstood("not_a_condition")
        condition = Condition(
            found["state"] in ("outnumbered", "weaker"), odds, found["word"] == "unless"
        )
        words = words.replace(found[0], " ")
    return " ".join(words.split()), condition, bool(duration and duration[1])


def split_stance(text: str, stances: Mapping[str, Iterable[str]]) -> tuple[str, str]:
    """The longest spelling of a stance in the text, and the words that are left."""
    spellings = {name: name for name in DOCTRINES}
    spellings |= {each: name for name, aliases in stances.items() for each in (name, *aliases)}
    for spelling in sorted(spellings, key=lambda spelling: -len(spelling)):
        # "Fabius never fights" is "never fight".
        pattern = " ".join(f"{re.escape(word)}s?" for word in fold(spelling).split())
        if found := re.search(rf"\b{pattern}\b", text):
            return spellings[spelling], text[: found.start()] + text[found.end() :]
    guesses = filter(None, (nearest(word, spellings) for word in (text, *text.split())))
    raise NotUnderstood("not_a_stance", nearest=next(guesses, None), stances=[*stances, *DOCTRINES])


def subjects_in(text: str, ours: Names, everything: Names) -> tuple[str, ...]:
    """The leaders and places named. One of the enemy's could never apply, so it is refused."""
    words = [word for word in re.split("[ ,:]+", text) if word and word not in _FILLER]
    subjects = []
    while words:
        if not ours.beginning(words[0]) and (name := everything.exactly(words[0])):
            raise Refusal("never_applies", name=name)
        subjects.append(take(words, "leader or place", ours))
    if len(subjects) > 2:
        raise NotUnderstood("too_many_subjects")
    return tuple(subjects)
