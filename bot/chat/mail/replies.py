"""Runs a member's reply: nothing, if a mistake can be seen beforehand, and else step by step.

A step that the rules refuse ends the mail. What ran before it stands, since it may have rolled a
die, and he is told exactly what was not run.
"""

import asyncio
import re
import time
from datetime import UTC, datetime

import msgspec
from msgspec.structs import replace

from bot.chat.mail import plans, profile
from bot.chat.mail.incoming import LARGEST_MAIL, Incoming
from bot.chat.mail.notices import notice
from bot.chat.mail.plans import Plan, Unrunnable
from bot.chat.mail.quotes import ReplyReader, Written
from bot.chat.mail.repeats import Repeats
from bot.chat.mail.threads import INVITATION, Thread
from bot.referee.messages import Button, Command, Document, Reply
from bot.referee.pipeline import parse
from bot.referee.pipeline.batch import MOVES, Batch, Step
from bot.referee.pipeline.rehearsal import Rehearsal
from bot.referee.pipeline.verb import About
from bot.referee.pipeline.verbs import VERB_NAMED
from bot.referee.referee import Referee
from bot.referee.state.snapshot import Snapshot
from bot.store.members import Member, Members, Sent

BEGUN = "begun"
"""The kind of a mail whose commands have yet to run to their end."""
_CODE_ALONE = re.compile(r"(?:join\W{1,4})?(?:[^\W_]{4}[\W_]{0,4}){3}", re.IGNORECASE)
_LIKE_PROSE = "note", "turn"
"""Any sentence that begins with one of these is accepted, so it does not show a person at play."""


class Replies:
    def __init__(self, referee: Referee, members: Members, mailbox: str) -> None:
        self._referee, self._members, self._mailbox = referee, members, mailbox
        self._repeats = Repeats()

    async def run(self, member: Member, sent: Sent, mail: Incoming, *, answers_idle: bool) -> bool:
        """False if it had no command or no fence, or has come too often to be a person's."""
        thread = await Thread.open(self._referee, member, sent.ledger)
        batch = Batch(thread.context, profile.verb_of)
        written = await self._read(mail, sent, member, batch)
        steps = await asyncio.to_thread(batch.steps, written.paragraphs)
        verbs = {step.verb for step in steps} or {profile.verb_of(mail.subject) or ""}
        if verbs == {"stop"}:
            await self.stop(member, mail)
            return True
        if member.state == "bounced":
            await self._heard_from(member, mail)
        if steps and steps[-1].takes_its_paragraph:  # `Good Luck` may have been a card.
            written.unread[:0] = written.farewell
        if invitation := await self._invitation(sent, written, steps):
            await self._admit(member, sent, mail, invitation, steps, written)
            return True
        if member.state == "invited" or not (written.is_fenced and (steps or written.misplaced)):
            if answers_idle and member.state == "active":
                cause = mail.trouble or (
                    "no_fence" if steps or written.misplaced else "no_commands"
                )
                await thread.tell(mail.id, cause, LARGEST_MAIL)
                await self._list_unread(thread, mail, written.unread, [])
            return False
        if excess := self._repeats.excess(member.user, written.above):
            if excess == 1:
                await thread.tell(mail.id, "repeated")
            return False
        await self._heard_from(member, mail)
        if plan := await self._plan(thread, sent, mail, written, steps):
            stored = msgspec.json.encode(plan)
            await self._members.receive(mail.id, member.user, int(time.time()), BEGUN, stored)
            await self.resume(member, mail, stored)
        return True

    async def resume(self, member: Member, mail: Incoming, stored: bytes) -> None:
        """From the first step: the referee knows by its id each one that has been entered."""
        plan = msgspec.json.decode(stored, type=Plan)
        thread, question = await Thread.open(self._referee, member, plan.ledger), plan.question
        has_played = False
        for i, step in enumerate(plan.steps):
            once = f"{mail.id}:{i}"
            if profile.verb_of(step.text):
                thread = await self._change_profile(thread, once, step)
                continue
            command = self._command(thread, once, step, _file_of(plan, i, mail))
            # A move must answer the question that he saw, or that his last step raised. So must
            # any other command until the first entry, lest the game has moved on since the check.
            if not step.only_looks and (not has_played or step.verb in MOVES):
                command = replace(command, question=question if thread.sides_asked else None)
            reply = await self._referee.handle(command)
            if step.verb == "help" and not parse.read(step.text).rest:
                # Its first line says how a command is sent on Discord.
                listed = reply.messages[0].text.partition("\n")[2]
                reply.messages[0].text = f"{notice('help')}\n{listed}"
            answered = await Thread.open(self._referee, member, reply.ledger or command.ledger)
            await answered.pass_on(once, reply)
            if not step.only_looks:
                thread = answered
                await thread.owe_answer(once)
            if reply.entry:
                has_played, question = True, await self._question_after(reply)
                await self._spend(plan.token, mail)
                if step.verb not in _LIKE_PROSE or command.attachment:
                    self._repeats.forget(member.user)
            # Once he has played, a look that is refused is no reason to leave his move half made.
            if not (reply.ok or (step.only_looks and has_played)):
                if len(plan.steps) > 1:
                    texts = [each.text for each in plan.steps]
                    await answered.tell(mail.id, "cut_short", texts[:i], texts[i:])
                break
        await self._list_unread(thread, mail, plan.unread, plan.unused_files)

    async def stop(self, member: Member, mail: Incoming) -> None:
        if member.state != "invited":
            await self._referee.mail.tell_unreachable(member.user, mail.id)
            member.state = "stopped"
            await self._members.put(member)

    async def _read(self, mail: Incoming, sent: Sent, member: Member, batch: Batch) -> Written:
        reader = ReplyReader(
            ours=sent.words,
            subject=sent.subject,
            mailbox=self._mailbox,
            his_name=member.name,
            is_command=lambda line: bool(batch.verb_of(line)),
        )
        return await asyncio.to_thread(reader.read, mail.text)

    async def _plan(
        self, thread: Thread, sent: Sent, mail: Incoming, written: Written, steps: list[Step]
    ) -> Plan | None:
        """None if nothing may run, which he is then told."""
        sent.answer = mail.message_id
        await self._members.keep(sent)
        try:
            if await self._code_in("\n".join(step.text for step in steps), sent):
                raise Unrunnable("code_alone")
            plan = plans.plan(thread, sent, written, steps, mail.attached)
        except Unrunnable as cause:
            await thread.tell(mail.id, cause.notice, *cause.facts, grants=cause.grants)
            if cause.notice == "late":
                await thread.prompt(mail.id)
            return None
        rehearsal = Rehearsal(thread.context)
        for i, step in enumerate(steps if len(steps) > 1 else ()):
            if refusal := await rehearsal.refusal(step, _file_of(plan, i, mail)):
                await thread.tell(mail.id, "mistake", step.text)
                await thread.pass_on(mail.id, refusal)
                return None
        return plan

    def _command(self, thread: Thread, id: str, step: Step, file: Document | None) -> Command:
        verb, ledger = VERB_NAMED.get(step.verb), thread.ledger
        if verb and verb.about is About.OPEN and not thread.is_running and not step.only_looks:
            ledger = None  # After the game, his dice are his own.
        # A direct command that names no ledger would go to his only game, and a token from
        # another thread must not play there.
        direct = bool(ledger) or step.only_looks or step.verb == "new"
        return replace(thread.command(id, step.text), ledger=ledger, attachment=file, direct=direct)

    async def _question_after(self, reply: Reply) -> int | None:
        assert reply.ledger
        assert reply.entry
        match = Snapshot.load(
            await self._referee.ledgers.snapshot_after(reply.ledger, reply.entry.n)
        ).match
        return match.asked if match else None

    async def _spend(self, token: str, mail: Incoming) -> None:
        if (sent := await self._members.sent_with(token)) and sent.state == "live":
            sent.state, sent.answer = "spent", mail.message_id
            await self._members.keep(sent)

    async def _change_profile(self, thread: Thread, once: str, step: Step) -> Thread:
        profile.change(thread.member, step.text)
        await self._members.put(thread.member)
        await thread.tell(once, f"new_{step.verb}", thread.member, int(time.time()))
        return await Thread.open(self._referee, thread.member, thread.ledger)

    async def _list_unread(
        self, thread: Thread, mail: Incoming, lines: list[str], files: list[str]
    ) -> None:
        if lines or files:
            await thread.tell(mail.id, "unread", lines, files)

    async def _heard_from(self, member: Member, mail: Incoming) -> None:
        member.state = "active"
        if mail.utc_offset is not None:
            member.utc_offset = mail.utc_offset
        await self._members.put(member)
        await self._referee.mail.resume(f"@{member.user}")

    async def _invitation(self, sent: Sent, written: Written, steps: list[Step]) -> str | None:
        """The one that he was asked to confirm, or another's whose code he has typed.

        A code such as `R7K2-…` begins like a command, and `join` before one is natural.
        """
        if sent.state != "live":
            return None
        if sent.invitation:
            return sent.invitation
        typed = "\n".join(step.text for step in steps)
        if not written.is_fenced or (typed and not _CODE_ALONE.fullmatch(typed)):
            return None
        return await self._code_in(typed or written.above, sent)

    async def _code_in(self, text: str, sent: Sent) -> str | None:
        """The invitation, if it is someone else's."""
        found = await self._referee.ledgers.invitations.find(text, datetime.now(UTC))
        return found.id if found and found.inviter != sent.user else None

    async def _admit(
        self,
        member: Member,
        sent: Sent,
        mail: Incoming,
        invitation: str,
        steps: list[Step],
        written: Written,
    ) -> None:
        """Any answer accepts. He may give his name and time zone in it, before the first entry."""
        if not sent.invitation:  # His one step is the code, which a crash could leave spent.
            steps, sent.invitation = [], invitation
            await self._members.keep(sent)
        thread = await Thread.open(self._referee, member, None)
        invitations, now = self._referee.ledgers.invitations, datetime.now(UTC)
        found = await invitations.get(invitation)
        is_live = found and found.expires > now.timestamp()
        if not (is_live and await invitations.claim(invitation, member.user)):
            await thread.tell(mail.id, "invitation_gone", grants=[Button(INVITATION, "")])
            await self._spend(sent.token, mail)
            return
        not_run = []
        for step in steps:
            is_profile = written.is_fenced and step.verb in ("name", "timezone")
            if not ((is_profile and profile.change(member, step.text)) or _is_yes(step.text)):
                not_run.append(step.text)
        is_new = member.state == "invited"
        await self._heard_from(member, mail)
        thread = await Thread.open(self._referee, member, None)
        reply = await self._referee.redeem(invitation, thread.command(mail.id, ""))
        thread = await Thread.open(self._referee, member, reply.ledger if reply.ok else None)
        await thread.pass_on(mail.id, reply)
        if is_new or not reply.entry:
            await thread.tell(mail.id, "welcome", member, bool(thread.ledger))
        await thread.owe_answer(mail.id)
        files = [x.file.name for x in plans.his_own(mail.attached, sent) if not x.is_embedded]
        await self._list_unread(thread, mail, [*not_run, *written.misplaced], files)
        # A code that he sent twice was answered twice, and must not seat him again later.
        for each in (*await self._members.thread(member.user, None), sent):
            if each.invitation == invitation:
                await self._spend(each.token, mail)


def _file_of(plan: Plan, i: int, mail: Incoming) -> Document | None:
    """The file that goes with a step. Its name will be public, so it may hold no address."""
    file = next((each.file for each in mail.attached if (i, each.digest) == plan.file), None)
    if file and profile.ADDRESS.search(file.name):
        return replace(file, name=f"move.{file.name.rpartition('.')[2]}")
    return file


def _is_yes(text: str) -> bool:
    return text.strip(" .!").lower() in ("yes", "accept", "agree")
