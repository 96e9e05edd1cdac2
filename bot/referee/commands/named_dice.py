"""Dice with named faces: `die`, and the roll of them."""

from bot.dice import faces
from bot.dice.decks import read_cards
from bot.dice.faces import MOST_FACES, NamedDie
from bot.engine.names import Names, find
from bot.engine.refusals import NotUnderstood, Refusal
from bot.referee.pipeline import permissions
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.subcommands import action_in, first_word, title_of
from bot.referee.pipeline.verb import About, Verb
from bot.referee.results import DieKept, FacesRolled
from bot.referee.tabletop.cards import rights
from bot.referee.tabletop.decks import lacks_name

MOST_NAMED_DICE = 20

_ACTIONS = {"new": "add", "add": "add", "remove": "remove", "delete": "remove"}
_RESERVED = ("secret", "secretly", "hidden", "private", "privately", "show", "reveal", "in")


async def die(context: Context, text: str) -> None:
    action, rest = action_in(text, _ACTIONS)
    if action == "add" or (not action and "," in text):
        _add(context, rest)
    elif action == "remove":
        _remove(context, rest)
    else:
        context.answer(context.words("dice.named", known_dice(context)))


def roll(context: Context, text: str) -> bool:
    """Whether the text rolls named dice."""
    if not (named := faces.used_in(text, known_dice(context))):
        return False
    thrown = faces.roll(text, context.writer.dice, named)
    context.writer.enter("faces", FacesRolled(context.author, thrown))
    context.announce(context.words("dice.rolled_faces", context.command.name, thrown))
    return True


def known_dice(context: Context) -> dict[str, list[str]]:
    is_open = context.found and context.writer.ledger.is_open
    return {name: x.faces for name, x in context.writer.snapshot.dice.items()} if is_open else {}


def _add(context: Context, text: str) -> None:
    maker, dice = rights.dealer(context).holder, context.writer.snapshot.dice
    permissions.require(context, "die new or remove")
    word, listed = first_word(text)
    try:
        name, sides = title_of(word), read_cards(listed)
    except Refusal as refusal:
        raise NotUnderstood("not_a_die", most=MOST_FACES) from refusal
    if not 1 < len(sides) <= MOST_FACES or lacks_name(text, sides):
        raise NotUnderstood("not_a_die", most=MOST_FACES)
    if name in _RESERVED or not faces.can_name_a_die(name):
        raise Refusal("not_a_dies_name", name=name)
    if name in dice:
        raise Refusal("die_exists", name=name)
    if len(dice) >= MOST_NAMED_DICE:
        raise Refusal("too_many_named_dice", most=MOST_NAMED_DICE)
    dice[name] = NamedDie(sides, maker)
    context.writer.enter("die", DieKept(context.author, name, sides))
    context.announce(context.words("dice.made", context.command.name, name, sides))


def _remove(context: Context, text: str) -> None:
    holder, dice = rights.dealer(context).holder, context.writer.snapshot.dice
    permissions.require(context, "die new or remove")
    name = find(text, "die", Names.of(dice))
    if dice[name].maker != holder and not (context.is_moderator or context.is_organiser):
        raise Refusal("not_your_die")
    del dice[name]
    context.writer.enter("die", DieKept(context.author, name))
    context.announce(context.words("dice.removed", context.command.name, name))


VERBS = (Verb("die", die, About.OPEN, argument="what"),)
