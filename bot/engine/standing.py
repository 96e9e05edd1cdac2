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
_OTHERWISE = re.compile(r"\b(?:otherwise|(?:or )?else)\b")
_MOST_WORDS_GUESSED = 20
_FILLER = ("always", "only", "will", "be", "for", "with", "at", "in", "doctrine")
_OPPOSING = ("against", "from", "vs", "by")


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
    against: tuple[str, ...] = ()
    """The enemy's leader, if it is only for meeting him."""
    otherwise: str | None = None
    """The stance for when the condition does not hold."""

    def covers(self, situation: Situation) -> bool:
        return self.stance_in(situation) is not None

    def stance_in(self, situation: Situation) -> str | None:
        """None if it has nothing to say to this situation."""
        if not {*situation.leaders, *situation.places} >= {*self.subjects, *self.against}:
            return None
        applies = not self.condition or self.condition.holds(situation)
        return self.stance if applies else self.otherwise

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
        return topic, {*self.subjects, *self.against}, self.condition, self.turn


def by_precedence(orders: Iterable[StandingOrder]) -> list[StandingOrder]:
    """The more particular comes first, then a stance before a doctrine, then the later."""
    return sorted(
        orders,
        key=lambda o: (-len(o.subjects + o.against), o.stance in DOCTRINES, not o.condition, -o.n),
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


def split_otherwise(text: str) -> tuple[str, str | None]:
    """The words before `otherwise`, and those after it if it is there."""
    before, *after = _OTHERWISE.split(text, maxsplit=1)
    return before, next(iter(after), None)


def split_stance(text: str, stances: Mapping[str, Iterable[str]]) -> tuple[str, str]:
    """The longest spelling of a stance in the text, and the words that are left."""
    spellings = {name: name for name in DOCTRINES}
    spellings |= {each: name for name, aliases in stances.items() for each in (name, *aliases)}
    for spelling in sorted(spellings, key=lambda spelling: -len(spelling)):
        # "Fabius never fights" is "never fight".
        pattern = " ".join(f"{re.escape(word)}s?" for word in fold(spelling).split())
        if found := re.search(rf"\b{pattern}\b", text):
            return spellings[spelling], text[: found.start()] + text[found.end() :]
    words = text.split()[:_MOST_WORDS_GUESSED]
    guesses = filter(None, (nearest(word, spellings) for word in (text, *words)))
    raise NotUnderstood("not_a_stance", nearest=next(guesses, None), stances=[*stances, *DOCTRINES])


def read_otherwise(
    text: str, condition: Condition | None, stances: Mapping[str, Iterable[str]]
) -> str:
    """The stance after `otherwise`, which needs a condition before it and takes no names."""
    stance, left = split_stance(text, stances)
    if not condition or set(_words(left)) - {"he", "i", "just"}:
        raise NotUnderstood("not_an_alternative")
    return stance


def split_enemy(text: str, ours: Names, theirs: Names) -> tuple[str, tuple[str, ...]]:
    """The words that are left, and the enemy's leader if they name one."""
    words, left, enemies = _words(text), [], []
    while words:
        if words[0] in _OPPOSING and len(words) > 1 and not ours.beginning(words[1]):
            del words[0]
        elif ours.beginning(words[0]):
            said = words.copy()
            take(words, "leader or place", ours)
            left += said[: len(said) - len(words)]
        elif theirs.beginning(words[0]):
            enemies.append(take(words, "leader", theirs))
        else:
            left.append(words.pop(0))
    if len(set(enemies)) > 1:
        raise NotUnderstood("too_many_subjects")
    return " ".join(left), tuple(enemies[:1])


def subjects_in(text: str, ours: Names, everything: Names) -> tuple[str, ...]:
    """The side's leaders and the places named. Any other name could never apply, so is refused."""
    words, subjects = _words(text), []
    while words:
        if not ours.beginning(words[0]) and (name := everything.exactly(words[0])):
            raise Refusal("never_applies", name=name)
        subjects.append(take(words, "leader or place", ours))
    if len(subjects) > 2:
        raise NotUnderstood("too_many_subjects")
    return tuple(subjects)


def _words(text: str) -> list[str]:
    return [word for word in re.split("[ ,:]+", text) if word and word not in _FILLER]
