"""Makes one account of a thread's due messages: notices, news, the question and the receipt."""

import re
from dataclasses import dataclass, field

from bot.chat.mail.notices import notice
from bot.chat.mail.threads import BARE, CONFIRM, INVITATION, Thread, is_answer, is_notice
from bot.referee.anygame.flow import round_is_open
from bot.referee.messages import Button, File, MapFile, Message

MOST_MAPS = 3
"""Of those that come with the news, the last. Any that he asks for are added."""
MOST_ORDERS = 5

_NOT_LISTED = ("pad", "board", "standing")
"""`pad` needs a screen. A mail already has the board's link, and explains `standing`."""
_RECEIPT = re.compile(r"\n?^-# (#\d+ · [0-9a-f]+)$", re.MULTILINE)


@dataclass
class Digest:
    """Its texts are still in the referee's markup."""

    notices: list[Message] = field(default_factory=list)
    news: list[tuple[Message, str]] = field(default_factory=list)
    question: tuple[Message, str] | None = None
    receipt: str = ""
    """The last, which covers every entry before it."""


def digest(thread: Thread, messages: list[Message]) -> Digest:
    """Each move's message ends by saying who is then to play. Only the last of those is true."""
    made = Digest()
    for message in (each for each in messages if not each.status_of):
        if is_notice(message):
            made.notices.append(message)
            continue
        text = message.text
        if not is_answer(message) and (receipts := _RECEIPT.findall(text)):
            made.receipt, text = receipts[-1], _RECEIPT.sub("", text)
        if _ends_with_question(message):
            text, _, question = text.rpartition("\n\n")
            is_present = all(x.question in (None, thread.question) for x in message.buttons)
            made.question = (message, _for_him(thread, question)) if is_present else None
        if text:
            made.news.append((message, text))
    if not thread.is_running:
        made.question = None
    return made


def _ends_with_question(message: Message) -> bool:
    """Whether its last paragraph says who is to play, or which seats are empty.

    Only such a message has a main button, or one that invites.
    """
    return bool(message.copy_of) and any(
        button.main or button.command.startswith("invite ") for button in message.buttons
    )


def _for_him(thread: Thread, question: str) -> str:
    """Of what his opponent is asked he needs only the gist, and the deadline."""
    if thread.sides_asked or not thread.context.is_playing:
        return question
    first, *rest = question.split("\n")
    return "\n".join([first, *(line for line in rest if line.startswith(("⏰", "⏸")))])


def files_of(thread: Thread, messages: list[Message]) -> list[File]:
    """When he is to play he gets the whole board too, which is the status message's."""
    asked_for = [file for message in messages if is_answer(message) for file in message.files]
    news = [f for m in messages if not (is_answer(m) or m.status_of) for f in m.files]
    maps = [file for file in news if isinstance(file, MapFile)][-MOST_MAPS:]
    if thread.sides_asked and not any(not each.close_up for each in maps):
        asked_for += [file for message in messages if message.status_of for file in message.files]
    files = [*maps, *asked_for, *(file for file in news if not isinstance(file, MapFile))]
    return [file for i, file in enumerate(files) if file not in files[:i]]


def orders(thread: Thread) -> list[str]:
    """A few that are legal now, as examples of their form."""
    if thread.sides_asked and thread.context.is_other_game:
        is_sealed = not thread.context.other.mover or round_is_open(thread.context)
        return notice("examples", is_sealed).split("\n")
    prompts = [prompt for prompt in thread.context.prompts if prompt.side in thread.sides_asked]
    offered = (order for p in prompts for order in (*p.options[:MOST_ORDERS], *p.buttons))
    return list(dict.fromkeys(offered))[: 2 * MOST_ORDERS]


def commands(thread: Thread, messages: list[Message]) -> list[str]:
    """What the buttons would send that are still good, and that make sense without a screen."""
    told = [message for message in messages if message.buttons and not message.status_of]
    outdated = [message for message in told if _ends_with_question(message)][:-1]
    latest = [message for message in told if message not in outdated]
    buttons = [button for message in latest for button in message.buttons if _suits(thread, button)]
    logs = [button.command for button in buttons if button.command.startswith("log from ")]
    offered = [x.command.removeprefix("order ") for x in buttons if x.command not in logs[1:]]
    usual = ["status", "log"] if thread.ledger else ["games", "mygames"]
    if thread.sides_asked and thread.context.has_rules:
        usual.insert(0, "options")
    shown = orders(thread)
    return [each for each in dict.fromkeys([*offered, *usual, "help"]) if each not in shown]


def _suits(thread: Thread, button: Button) -> bool:
    verb = button.command.partition(" ")[0]
    if button.form or button.label in (BARE, CONFIRM, INVITATION) or verb in _NOT_LISTED:
        return False
    is_his = bool(thread.sides_asked) or not thread.context.is_playing
    is_good = button.question is None or (button.question == thread.question and is_his)
    return is_good and button.ledger in (None, thread.ledger)
