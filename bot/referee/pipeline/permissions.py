"""Who may send each command, and whose consent it needs. docs/commands.md prints this table."""

from enum import Enum, Flag, auto
from typing import TypeVar

from msgspec import Struct

from bot.engine.refusals import Refusal
from bot.referee.pipeline import parse
from bot.referee.pipeline.context import Context

T = TypeVar("T")


class Role(Flag):
    PLAYER = auto()
    """He holds a seat that is being asked, or any seat before play has begun."""
    OPPONENT = auto()
    """He holds a seat, and is not being asked."""
    BYSTANDER = auto()
    MODERATOR = auto()
    """See `Caller.is_moderator`. He may also do all that a bystander may."""
    ORGANISER = auto()
    """See `Caller.is_organiser`. He too may do all that a bystander may."""


class Consent(Enum):
    NOBODY = auto()
    OPPONENT = auto()
    """Every other seat."""
    OWNER = auto()
    """Of the seat, table, die or secret roll."""
    HOLDERS = auto()
    """All whose cards, decks or seals it would take away or lay open."""


SEATED = Role.PLAYER | Role.OPPONENT
NEUTRAL = Role.MODERATOR | Role.ORGANISER
ANYONE = SEATED | Role.BYSTANDER | NEUTRAL


class Right(Struct, frozen=True):
    who: Role
    consent: Consent = Consent.NOBODY


def _each(commands: str, cell: T) -> dict[str, T]:
    return dict.fromkeys(commands.split(", "), cell)


RIGHTS = {
    **_each("games, help, rules, mygames, status, forces, map, show", Right(ANYONE)),
    **_each("report, log, options, odds, hand, verify, stats, export, file", Right(ANYONE)),
    **_each("preview, hint", Right(Role.PLAYER)),
    **_each("pad, board", Right(SEATED)),
    **_each("new, deadline, dice, roll, resolve, table, deck, draw, seal", Right(ANYONE)),
    **_each("order, undo, done", Right(Role.PLAYER)),
    **_each("pass", Right(Role.PLAYER | NEUTRAL)),
    **_each("turn, note, invite", Right(SEATED | Role.ORGANISER)),
    **_each("standing, later, seat, notify, relocate", Right(SEATED)),
    **_each("pause, resume", Right(SEATED | Role.ORGANISER)),
    **_each("resign, accept, decline", Right(SEATED)),
    **_each("amend, rewind, relocate to another server", Right(SEATED, Consent.OPPONENT)),
    **_each("offer, dice KIND, deadline TIME", Right(SEATED | Role.ORGANISER, Consent.OPPONENT)),
    **_each("computer", Right(SEATED | Role.MODERATOR)),
    **_each("substitute", Right(SEATED | NEUTRAL)),
    **_each("substitute another's seat, abandon", Right(NEUTRAL)),
    **_each("join, table add or remove", Right(ANYONE, Consent.OWNER)),
    **_each("close", Right(SEATED | NEUTRAL, Consent.HOLDERS)),
    **_each("reveal, deck reset or delete", Right(ANYONE, Consent.HOLDERS)),
    **_each("card, die, secret", Right(ANYONE)),
    **_each("secret show", Right(ANYONE, Consent.OWNER)),
    **_each("die new or remove", Right(SEATED | NEUTRAL, Consent.OWNER)),
    **_each("deck deal or peek", Right(SEATED | Role.ORGANISER)),
    **_each("draw from the players' deck", Right(SEATED | Role.ORGANISER)),
    **_each("roll or draw with beacon dice", Right(SEATED | Role.ORGANISER)),
    **_each("deck steal or take", Right(SEATED, Consent.HOLDERS)),
    **_each("deck assign", Right(SEATED | Role.ORGANISER, Consent.HOLDERS)),
}
"""Every verb has a row. A handler asks for a longer row itself, once it knows which applies."""
NEED_RULES = {
    *("order", "undo", "pad", "preview", "options", "hint"),
    *("standing", "later", "amend", "rewind", "computer"),
}
"""In a game with no rules these are refused for that, whoever sends them."""

ON_THE_BOARD = {
    **_each("help, rules, status, forces, map, show, report, log, options, file", "onlooker"),
    **_each("turn, done, pass, note, seat", "seat"),
    **_each("order, undo, preview, hint, pad, standing, later, pause, resume", "seat"),
    **_each("resign, offer, accept, decline, amend, rewind, verify, stats, export", "seat"),
    **_each("roll, resolve, odds, deck, draw, hand, seal, reveal, deck reset or delete", "seat"),
    **_each("card, deck deal or peek, deck steal or take, deck assign", "seat"),
    **_each("die, die new or remove, secret, secret show", "seat"),
    **_each("draw from the players' deck, roll or draw with beacon dice", "seat"),
}
"""The table's column for the board: the least link that may send each command. One that is not
here cannot be sent by any, so a link can neither move a seat nor make another link."""


def is_open_to(link: str, command: str) -> bool:
    return ON_THE_BOARD.get(command) in (link, "onlooker")


def require(context: Context, command: str) -> None:
    right = RIGHTS[command]
    if link := context.command.link:
        _require_on_the_board(context, link, command)
    if command in NEED_RULES and context.is_other_game:
        raise Refusal("no_rules")
    if context.is_first_reading or right.who & roles_of(context):
        return
    if right.who == NEUTRAL:
        raise Refusal("not_a_moderator")
    if not context.match.sides_of(context.command.user):
        raise Refusal("no_seat")
    raise Refusal("cannot_undo" if command == "undo" else "not_your_turn")


def require_to_await_beacon(context: Context, verb: str) -> None:
    """A game stands still while a roll waits, so a stranger's rolls could stop it for good."""
    if verb != "join" and Role.BYSTANDER in RIGHTS[verb].who:
        try:
            require(context, "roll or draw with beacon dice")
        except Refusal as refusal:
            raise Refusal("beacon_for_players") from refusal


def _require_on_the_board(context: Context, link: str, command: str) -> None:
    if game := parse.read(context.command.text).game:
        raise Refusal("not_on_the_board", command=f"game {game[:12]}")
    if command not in ON_THE_BOARD:
        raise Refusal("not_on_the_board", command=command)
    if not is_open_to(link, command):
        raise Refusal("only_looking")
    if link == "seat" and not context.match.sides_of(context.command.user):
        raise Refusal("no_seat")


def roles_of(context: Context) -> Role:
    """Where a running game is nobody's, or there is none, nobody has more right than another."""
    roles = Role.MODERATOR if context.is_moderator else Role(0)
    roles |= Role.ORGANISER if context.is_organiser else Role(0)
    if not context.has_game or not context.writer.ledger.is_open or not context.match.members:
        return roles | SEATED | Role.BYSTANDER
    if not (sides := context.match.sides_of(context.command.user)):
        return roles | Role.BYSTANDER
    is_asked = not context.is_playing or set(sides) & set(context.match.may_play)
    return roles | (Role.PLAYER if is_asked else Role.OPPONENT)
