"""Runs a member's reply: nothing, if a mistake can be seen beforehand, and else step by step.

A step that the rules refuse ends the mail. What ran before it stands, since it may have rolled a
die, and he is told exactly what was not run.
"""

import asyncio
import time
from datetime import UTC, datetime

import msgspec
from msgspec.structs import replace

from bot.chat.mail import plans, profile
from bot.chat.mail.incoming import LARGEST_MAIL, Incoming
from bot.chat.mail.notices import notice
from bot.chat.mail.plans import Plan, Unrunnable
from bot.chat.mail.quotes import ReplyReader, Written
from bot.chat.mail.threads import INVITATION, Thread
from bot.referee.messages import Button, Command, Reply
from bot.referee.pipeline import parse
from bot.referee.pipeline.batch import MOVES, Batch, Step
from bot.referee.pipeline.verb import About
from bot.referee.pipeline.verbs import VERB_NAMED
from bot.referee.referee import Referee
from bot.referee.state.snapshot import Snapshot
from bot.store.members import Member, Members, Sent

BEGUN = "begun"
"""The kind of a mail whose commands have yet to run to their end."""


class Replies:
    def __init__(self, referee: Referee, members: Members, mailbox: str) -> None:
        self._referee, self._members, self._mailbox = referee, members, mailbox

    async def run(self, member: Member, sent: Sent, mail: Incoming, *, answers_idle: bool) -> bool:
        """False if it had no command, or no fence."""
        thread = await Thread.open(self._referee, member, sent.ledger)
        batch = Batch(thread.context, profile.verb_of)
        written = await self._read(mail, sent, member, batch)
        steps = await asyncio.to_thread(batch.steps, written.paragraphs)
        verbs = {step.verb for step in steps} or {profile.verb_of(mail.subject) or ""}
        if verbs == {"stop"}:
            await self._stop(member, mail)
            return True
        if invitation := await self._invitation(sent, written):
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
        await self._heard_from(member, mail)
        if plan := await self._plan(thread, sent, mail, written, steps, batch):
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
            command = self._command(thread, once, step, plan, i, mail)
            # After his first entry, only a move must still meet the question that he left.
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
            if not reply.ok:
                if len(plan.steps) > 1:
                    texts = [each.text for each in plan.steps]
                    await answered.tell(mail.id, "cut_short", texts[:i], texts[i:])
                break
        await self._list_unread(thread, mail, plan.unread, plan.unused_files)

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
        self,
        thread: Thread,
        sent: Sent,
        mail: Incoming,
        written: Written,
        steps: list[Step],
        batch: Batch,
    ) -> Plan | None:
        """None if nothing may run, which he is then told."""
        sent.answer = mail.message_id
        await self._members.keep(sent)
        try:
            plan = plans.plan(thread, sent, written, steps, mail.attached)
        except Unrunnable as cause:
            await thread.tell(mail.id, cause.notice, *cause.facts, grants=cause.grants)
            if cause.notice == "late":
                await thread.prompt(mail.id)
            return None
        if len(steps) > 1 and (mistake := await batch.first_mistake(steps)):
            await thread.tell(mail.id, "mistake", mistake[0].text)
            await thread.pass_on(mail.id, mistake[1])
            return None
        return plan

    def _command(
        self, thread: Thread, id: str, step: Step, plan: Plan, i: int, mail: Incoming
    ) -> Command:
        files = (each.file for each in mail.attached if (i, each.digest) == plan.file)
        file = next(files, None)
        if file and profile.ADDRESS.search(file.name):  # Its name will be in the public record.
            file = replace(file, name=f"move.{file.name.rpartition('.')[2]}")
        verb, ledger = VERB_NAMED.get(step.verb), thread.ledger
        if verb and verb.about is About.OPEN and not thread.is_running and not step.only_looks:
            ledger = None  # After the game, his dice are his own.
        # The referee gives a direct command to the sender's only game. This token is not for that.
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

    async def _stop(self, member: Member, mail: Incoming) -> None:
        if member.state != "invited":
            await self._referee.mail.tell_unreachable(member.user, mail.id)
            member.state = "stopped"
            await self._members.put(member)

    async def _invitation(self, sent: Sent, written: Written) -> str | None:
        """The one that he was asked to confirm, or one whose code he has typed above the quote."""
        if sent.invitation and sent.state == "live":
            return sent.invitation
        if sent.state != "live" or written.paragraphs or not written.is_fenced:
            return None
        invitations = self._referee.ledgers.invitations
        found = await invitations.find(written.above, datetime.now(UTC))
        return found.id if found else None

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
        thread = await Thread.open(self._referee, member, None)
        if not await self._referee.ledgers.invitations.claim(invitation, member.user):
            await thread.tell(mail.id, "invitation_gone", grants=[Button(INVITATION, "")])
            await self._spend(sent.token, mail)
            return
        rest = [
            step.text
            for step in steps
            if not (written.is_fenced and step.verb in ("name", "timezone"))
            or not profile.change(member, step.text)
        ]
        is_new = member.state == "invited"
        await self._heard_from(member, mail)
        thread = await Thread.open(self._referee, member, None)
        reply = await self._referee.redeem(invitation, thread.command(mail.id, ""))
        thread = await Thread.open(self._referee, member, reply.ledger if reply.ok else None)
        await thread.pass_on(mail.id, reply)
        if is_new or not reply.entry:
            await thread.tell(mail.id, "welcome", member, bool(thread.ledger))
        await thread.owe_answer(mail.id)
        not_run = [text for text in rest if text.strip(" .!").lower() != "yes"]
        await self._list_unread(thread, mail, [*not_run, *written.misplaced], [])
        await self._spend(sent.token, mail)
