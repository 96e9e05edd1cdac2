"""Erases a ledger, a server's ledgers, or those that name a user. The host sees the plan first."""

from dataclasses import dataclass, field
from pathlib import Path

from bot.store import erasure, members
from bot.store.backup import explained, snapshot
from bot.store.database import Database, open_database
from bot.store.ledgers import Ledger, Ledgers


@dataclass(frozen=True)
class Subject:
    """Whose data is to go. Exactly one of these ids is set. A user's may be his address."""

    ledger: str | None = None
    server: str | None = None
    user: str | None = None


@dataclass
class Plan:
    subject: Subject
    going: list[Ledger] = field(default_factory=list)
    in_use: list[Ledger] = field(default_factory=list)
    """They stay until they have been abandoned or closed."""
    messages: int = 0
    """How many stored answers go that belong to no ledger."""
    member: str | None = None
    """The user, if an address is kept for him. It goes even if some game of his stays."""

    @property
    def is_empty(self) -> bool:
        return not (self.going or self.messages or self.member)


async def plan_erasure(path: Path, subject: Subject, *, even_open: bool = False) -> Plan:
    """It changes nothing, and so works while the bot runs."""
    async with snapshot(path) as database:
        member = await _member(database, subject.user) if subject.user else None
        subject = Subject(user=member) if member else subject
        plan = Plan(subject, member=member)
        ledgers = Ledgers(database)
        for id in await _ledgers_of(database, subject):
            if ledger := await ledgers.get(id):
                # One user's request must not take away the decks that a channel is using.
                stays = ledger.is_open and (ledger.game or subject.user) and not even_open
                (plan.in_use if stays else plan.going).append(ledger)
        plan.messages = len(await _messages(database, plan))
    return plan


async def erase(path: Path, plan: Plan) -> None:
    with explained(f"erase from {path}"):
        async with open_database(path) as database:
            messages = await _messages(database, plan)
            if plan.member:
                await members.erase_member(database, plan.member)
            going = [ledger.id for ledger in plan.going]
            await erasure.erase(database, going, messages, plan.subject.user)


async def _member(database: Database, user: str) -> str | None:
    """His id, given that or his address."""
    is_an_id = await members.Members(database).get(user)
    return user if is_an_id else await members.user_at(database, user.strip())


async def _ledgers_of(database: Database, subject: Subject) -> list[str]:
    if subject.server:
        return await erasure.ledgers_of_server(database, subject.server)
    if subject.user:
        return await erasure.ledgers_naming(database, subject.user)
    return [subject.ledger] if subject.ledger else []


async def _messages(database: Database, plan: Plan) -> list[int]:
    ledgers = [ledger.id for ledger in plan.going]
    return await erasure.loose_messages(database, ledgers, plan.subject.user)
