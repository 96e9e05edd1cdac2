"""Rolling on a table: `resolve`, `odds`, and `roll 1d6 on weather`."""

import re

from msgspec.structs import replace

from bot.dice.rolls import DieNeeded
from bot.dice.tables import attacks
from bot.dice.tables.lookup import Lookup, plain_dashes
from bot.dice.tables.throws import Throw
from bot.engine.names import fold
from bot.engine.refusals import NotUnderstood, Refusal
from bot.referee import results
from bot.referee.commands import advice
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.subcommands import first_word
from bot.referee.tabletop import shelf
from bot.referee.tabletop.tables import Posted

_ON_A_TABLE = re.compile(
    r"\b(?P<dice>\d{0,4}d(?:\d{1,7}|%))(?P<modifiers>(?: ?[-+] ?\d{1,6}){0,9}) on (?:the )?",
    re.IGNORECASE,
)
_MOST_WORDS_IN_A_NAME = 4


async def resolve(context: Context, text: str) -> None:
    _begin(context)
    _roll(context, *await _look_up(context, text))


async def odds(context: Context, text: str) -> None:
    try:
        posted, lookups = await _look_up(context, text)
    except NotUnderstood:
        if not _is_an_order(context, text):
            raise
        await advice.preview(context, text)
        return
    if len(lookups) > 1:
        raise Refusal("odds_of_several")
    chances = [(each.chance, posted.tell(each.outcome)) for each in lookups[0].odds()]
    context.answer(context.words("tables.odds", posted.name, lookups[0], chances))


def _is_an_order(context: Context, text: str) -> bool:
    """As in `odds assault`."""
    if not (context.has_rules and context.is_playing and context.match.to_play):
        return False
    edition, match = context.edition, context.match
    try:
        edition.game.parse(edition.load(match.course.state), match.to_play[0], text)
    except Refusal:
        return False
    return True


async def roll_on_table(context: Context, text: str) -> bool:
    """Whether the roll names a table, in full. If not, `on Rome` is just its label."""
    text = plain_dashes(text)
    if context.is_first_reading or not _ON_A_TABLE.search(sums := text.partition("#")[0]):
        return False
    _begin(context)
    names = await shelf.names(context)
    for asked in _ON_A_TABLE.finditer(sums):
        if not (named := _table_named(text[asked.end() :], names)):
            continue
        posted = await shelf.find(context, named[0])
        lookups = attacks.look_up_each(posted.chart, posted.name, named[1])
        if asked.start() or len(lookups) > 1:
            raise Refusal("table_among_rolls", table=posted.name)
        modifiers = _modifiers(posted, asked) + lookups[0].modifiers
        _roll(context, posted, [replace(lookups[0], modifiers=modifiers)])
        return True
    return False


async def names_a_table(context: Context, text: str) -> bool:
    text = plain_dashes(text).partition("#")[0]
    asked = list(_ON_A_TABLE.finditer(text))
    names = await shelf.names(context) if asked else []
    return any(_table_named(text[each.end() :], names) for each in asked)


def _begin(context: Context) -> None:
    context.open_writer()
    # An `ask` does not hold a table from another channel. A replay checks the entry that answers.
    if context.recorded(results.Asked):
        raise DieNeeded


def _roll(context: Context, posted: Posted, lookups: list[Lookup]) -> None:
    writer = context.writer
    rolled = attacks.resolve_each(lookups, writer.dice)
    if "content" in posted.provenance:
        writer.snapshot.tables[posted.name] = writer.next_n
    writer.enter("resolve", *posted.entry(context.author, rolled))
    told = [(lookup, each, posted.tell(each.outcome)) for lookup, each in rolled]
    name = context.command.name
    if len(told) > 1:
        context.announce(context.words("tables.resolved_each", name, posted.name, told))
    else:
        context.announce(context.words("tables.resolved", name, posted.name, *told[0]))


async def _look_up(context: Context, text: str) -> tuple[Posted, list[Lookup]]:
    name, rest = first_word(text)
    posted = await shelf.find(context, name)
    if not context.is_first_reading and (later := attacks.pieces(rest)[1:]):
        others = set(await shelf.names(context)) - {posted.name, *map(fold, posted.chart.headings)}
        if other := next((x for x in later if x.partition(" ")[0].lower() in others), None):
            raise Refusal("several_tables", text=other)
    return posted, attacks.look_up_each(posted.chart, posted.name, rest, context.reading)


def _table_named(text: str, names: list[str]) -> tuple[str, str] | None:
    """The table whose name begins the text, perhaps with spaces for its hyphens, and the rest."""
    words = list(re.finditer(r"[^\s;:,]+", text[:200]))[:_MOST_WORDS_IN_A_NAME]
    for word in reversed(words):
        name = "-".join(text[: word.end()].lower().split())
        if name in names:
            return name, re.sub(r"(?i)^ table\b", "", text[word.end() :]).lstrip(" :,")
    return None


def _modifiers(posted: Posted, asked: re.Match[str]) -> list[int]:
    """What was added to the dice, which must be the table's own."""
    throw, typed = posted.chart.throw, Throw.read(asked["dice"])
    added = [int(each) for each in re.findall(r"[-+]\d+", asked["modifiers"].replace(" ", ""))]
    offset = [throw.offset] if throw.offset and not throw.is_from_zero else []
    same = typed and (typed.count, typed.die.values) == (throw.count, throw.die.values)
    if not same or added[: len(offset)] != offset:
        raise Refusal("other_dice", table=posted.name, dice=str(throw), typed=asked["dice"])
    return [each for each in added[len(offset) :] if each]
