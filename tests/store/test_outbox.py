from bot.referee.mail import letter
from bot.referee.messages import Button, Message
from bot.store.ledgers import Page


async def write_with(club, *messages):
    """Commit a roll whose only messages are these. Gives its command."""
    ledgers, command = club.referee.ledgers, club.command("ann", "roll d6")
    writer = club.referee._transactions.context(command, await ledgers.open_in("hall")).writer
    page = Page(writer.enter("roll", {}), writer.ledger.snapshot)
    letters = [letter(message) for message in messages]
    await ledgers.write(
        writer.ledger, [page], letters, source=command.id, origin="hall", due=None, players=None
    )
    return command


async def test_only_the_latest_status_is_kept_and_its_command_still_runs_once(club):
    id, mail = (await club.must("ann", "roll d6")).ledger, club.referee.mail
    old, new = (Message(channel="hall", text=text, status_of=id) for text in ("Old", "New"))
    first = await write_with(club, old)
    await write_with(club, new)
    assert await mail.recall(old.nonce) is None
    # A front end may still have been sending the old one.
    await mail.remember(old)
    assert await mail.unsent("hall") == [new]
    assert (await club.referee.handle(first)).entry.n == 2
    assert (await club.referee.ledgers.get(id)).n == 3


async def test_a_pad_edited_many_times_leaves_one_message(club):
    def pad(user, game):
        buttons = [Button("Go", "order " + "far " * 40, game)]
        return Message(channel="hall", user=user, text="Pad", buttons=buttons, in_place=True)

    mail, edits = club.referee.mail, [pad("ann", "a1") for _ in range(5)]
    others = [pad("bob", "a1"), pad("ann", "b2"), Message(channel="hall", user="ann", text="Log")]
    for message in (*others, *edits, edits[-1]):
        await mail.remember(message)
    assert [m for m in (*others, *edits) if await mail.recall(m.nonce) == m] == [*others, edits[-1]]


async def test_a_front_end_keeps_a_note_for_each_ledger_and_key(club):
    id, notes = (await club.must("ann", "roll d6")).ledger, club.referee.mail.notes
    for key, value in (("status", "1"), ("status", "2"), ("prompt", "3")):
        await notes.put(id, key, value)
    await notes.forget(id, "prompt")
    assert (await notes.get(id, "status"), await notes.get(id, "prompt")) == ("2", None)
