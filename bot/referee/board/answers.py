"""The referee's messages and buttons, as far as the holder of a link may see and use them."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from bot.referee.board.markup import html
from bot.referee.messages import Button, Document, File, MapFile, Message, MoveFile
from bot.referee.pipeline import parse, permissions
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.verbs import VERB_NAMED


class Action(Struct, frozen=True, omit_defaults=True):
    label: str
    command: str
    form: bool = False
    main: bool = False
    draft: str | None = None
    """Orders to lay out on the map for confirming, in place of sending the command."""


class Actions(Struct, frozen=True):
    title: str
    items: list[Action]


class Answer(Struct, frozen=True):
    html: str
    actions: list[Action]
    menus: list[Actions]
    files: list[Document]
    moves: list[MoveFile]
    """These may be large, so the page fetches one only when it is wanted."""
    is_private: bool
    places: list[str]
    """What its close-up would have shown, for the live map to go to."""


def names(context: Context) -> dict[str, str]:
    return {seat.user: seat.name for seat in context.match.taken_seats.values()}


def is_visible(context: Context, message: Message) -> bool:
    """A reply may also hold whispers for other players."""
    return message.user in (None, context.command.user) and not message.status_of


def answer(context: Context, message: Message, files: list[Document]) -> Answer:
    menus = [Actions(menu.title, actions(context, menu.items)) for menu in message.menus]
    return Answer(
        html(message.text, names(context)),
        actions(context, message.buttons),
        [menu for menu in menus if menu.items],
        files,
        [file for file in message.files if isinstance(file, MoveFile)],
        bool(message.user),
        [place for file in message.files for place in _close_up(context, file)],
    )


def _close_up(context: Context, file: File) -> Sequence[str]:
    if not isinstance(file, MapFile) or not file.around:
        return ()
    return context.edition.board(file.view.board).theaters.get(file.around, [file.around])


def actions(context: Context, buttons: Iterable[Button]) -> list[Action]:
    found = (_action(context, button) for button in buttons)
    return [action for action in found if action]


def _action(context: Context, button: Button) -> Action | None:
    """None for one that the link may not use, or that the page itself makes needless."""
    sentence = parse.read(button.command)
    verb = VERB_NAMED.get(sentence.verb)
    if not verb or not permissions.is_open_to(context.command.link or "", verb.name):
        return None
    is_orders = verb.name in ("order", "pad") and not sentence.rest.startswith("standing")
    if (
        verb.name == "map"
        or button.command == "log games"
        or (is_orders and (button.form or not sentence.rest))
    ):
        return None
    label = button.label[:1].upper() + button.label[1:]
    draft = sentence.rest if is_orders else None
    return Action(label, button.command, button.form, button.main, draft)
