"""What a member's reply asks for, or why none of it can be run."""

import re
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from bot.chat.mail import profile
from bot.chat.mail.incoming import Attached
from bot.chat.mail.quotes import Written
from bot.chat.mail.threads import CONFIRM, Thread
from bot.engine.names import fold
from bot.referee.messages import Button
from bot.referee.pipeline import parse
from bot.referee.pipeline.batch import MOST_COMMANDS, Step
from bot.referee.pipeline.verbs import VERB_NAMED
from bot.referee.state.match import Abandon, Ending, SetDeadline
from bot.store.members import Sent

MOST_LOOKS = 10
"""A look can be slow or long, and other members' mail waits while one mail is run."""

_IRREVOCABLE = ("resign", "substitute", "abandon", "offer")
"""Whoever has been forwarded a mail could forge its answer, so these must be sent twice."""
_TOKEN = re.compile(r"[0-9a-f]{32}@|board#[\w-]{20}", re.IGNORECASE)


class Plan(Struct, frozen=True):
    """It is stored before its first step runs, since the same words may read differently after."""

    token: str
    ledger: str | None
    question: int | None
    steps: list[Step]
    file: tuple[int, str] | None = None
    """The step that takes the mail's file, and that file's digest."""
    unread: list[str] = []
    unused_files: list[str] = []


class Unrunnable(Exception):
    """Names the notice that says why."""

    def __init__(self, notice: str, *facts: object, grants: list[Button] | None = None) -> None:
        super().__init__(notice)
        self.notice, self.facts, self.grants = notice, facts, grants


def plan(
    thread: Thread, sent: Sent, written: Written, steps: list[Step], attached: list[Attached]
) -> Plan:
    if written.misplaced:
        raise Unrunnable("misplaced", written.misplaced)
    if len(steps) > MOST_COMMANDS or sum(step.only_looks for step in steps) > MOST_LOOKS:
        raise Unrunnable("too_many_commands", MOST_COMMANDS, MOST_LOOKS)
    for step in steps:
        _require_fit(thread, step)
    for step, following in pairwise(steps):
        if following.verb == "order" and _may_go_on(step):
            raise Unrunnable("now_or_not", step.verb, following.text)
    if not all(step.only_looks for step in steps) and _is_late(thread, sent):
        raise Unrunnable("late", sent.state == "spent")
    irrevocable = [step.verb for step in steps if _is_irrevocable(thread, step)]
    if set(irrevocable) - set(sent.confirms):
        grants = [Button(CONFIRM, verb) for verb in irrevocable]
        raise Unrunnable("confirm", [step.text for step in steps], grants=grants)
    his = his_own(attached, sent)
    file = _file_for(steps, [each for each in his if not each.is_embedded])
    unused = [each.file.name for each in his if not file or each.digest != file[1]]
    steps = list(map(_without_buttons, steps))
    return Plan(sent.token, thread.ledger, thread.question, steps, file, written.unread, unused)


def his_own(attached: list[Attached], sent: Sent) -> list[Attached]:
    """Some programs send our own files back."""
    return [x for x in attached if x.digest not in sent.files and x.file.name not in sent.files]


def _may_go_on(step: Step) -> bool:
    """Some programs make a paragraph of every line, so that of one line may not be the last."""
    if step.verb not in ("later", "preview") or "\n" in step.text:
        return False
    return fold(parse.read(step.text).rest).partition(" ")[0] not in ("clear", "confirm")


def _is_irrevocable(thread: Thread, step: Step) -> bool:
    if step.verb == "computer":
        return thread.context.is_playing
    if step.verb == "accept" and thread.ledger and (offer := thread.context.match.offer):
        deadline = offer.terms.deadline if isinstance(offer.terms, SetDeadline) else None
        costs_seat = deadline is not None and deadline.then == "seat"
        return costs_seat or isinstance(offer.terms, Ending | Abandon)
    return step.verb in _IRREVOCABLE


def _require_fit(thread: Thread, step: Step) -> None:
    if step.verb and (profile.ADDRESS.search(step.text) or _TOKEN.search(step.text)):
        raise Unrunnable("holds_address", step.text)
    if step.verb == "stop":
        raise Unrunnable("stop_alone")
    named = parse.read(step.text).game
    if named and not step.only_looks and not (thread.ledger or "").startswith(named):
        raise Unrunnable("other_game", named)
    if step.verb in ("name", "timezone") and not profile.change(replace(thread.member), step.text):
        raise Unrunnable(f"bad_{step.verb}")


def _is_late(thread: Thread, sent: Sent) -> bool:
    """Whether he answers a mail that is spent, or whose question is no longer the game's.

    A question that is the enemy's may change without his being told, so that is no lateness.
    """
    is_his = sent.asked_him or bool(thread.sides_asked)
    return sent.state == "spent" or (is_his and sent.question != thread.question)


def _file_for(steps: list[Step], files: list[Attached]) -> tuple[int, str] | None:
    """A table or deck with no lines of its own takes it, or else the move, or the last that can."""
    ranked = [
        (step.adds and "\n" not in step.text, step.verb in ("done", "pass"), i)
        for i, step in enumerate(steps)
        if step.verb in VERB_NAMED and VERB_NAMED[step.verb].takes_file
        if step.adds or step.verb not in ("deck", "table")
    ]
    if not ranked or not files:
        return None
    if len(files) > 1:
        raise Unrunnable("many_files", [each.file.name for each in files])
    return max(ranked)[-1], files[0].digest


def _without_buttons(step: Step) -> Step:
    """`options` gives as text what the pad gives as buttons."""
    is_pad = step.verb == "pad"
    return Step("options", f"options {parse.read(step.text).rest}") if is_pad else step
