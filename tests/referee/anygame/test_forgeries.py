import os
from random import Random

from bot.referee.messages import Document
from tests.referee.replay.test_forgeries import forgeries_that_pass

TRIALS = int(os.environ.get("FORGERIES", "60"))


async def test_no_field_of_its_entries_can_be_forged_unless_it_is_listed(table):
    file = Document("move.vlog", b"move")
    await table.must("gil", "turn Spring 1901\nGood luck", attachment=file)
    await table.must("gil", "deadline 10 minutes, then default")
    for user in ("ann", "bob", "cat"):
        await table.must(user, "accept")
    await table.must("ann", "done Your move", attachment=file)
    await table.must("cat", "seat ussr")
    await table.must("cat", "note I protest")
    await table.wait(minutes=11)
    await table.must("gil", "pass to all")
    for user, text in (("ann", "a"), ("ann", "b"), ("bob", "c"), ("cat", "d"), ("bob", "e")):
        await table.must(user, f"seal {text}", private=True)
    await table.wait(minutes=11)
    await table.must("ann", "seal f", private=True)
    for user, text in (
        *(("cat", "resign"), ("ann", "reveal"), ("bob", "reveal"), ("eve", "join ussr")),
        *(("bob", "offer France wins"), ("eve", "decline"), ("bob", "offer draw")),
        *(("eve", "accept"), ("ann", "accept")),
    ):
        await table.must(user, text)
    await table.verified()
    assert list(forgeries_that_pass(await table.entries(), Random(1), TRIALS)) == []
