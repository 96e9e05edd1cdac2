"""Two turns each of games whose rules the bot does not know, as their players would play them."""

import pytest

from bot.referee import replay
from bot.referee.mail import Mail
from bot.referee.messages import LARGEST_ATTACHMENT

CRT = (
    "crt.csv",
    b"d6,1:2,1:1,2:1,3:1\n1,AE,AR,AR,DR\n2,AR,AR,DR,DR\n3,AR,NE,DR,DR\n"
    b"4,NE,DR,DR,DE\n5,NE,DR,EX,DE\n6,DR,EX,DE,DE\n",
)
TEN_ATTACKS = "; ".join(f"{n}+4 vs 5 # hex 07{n:02}" for n in range(1, 11))
POWERS = ("Austria", "England", "France", "Germany", "Italy", "Russia", "Turkey")
DAY = 86_400


def read_files(server):
    """The harness makes no file unless it is asked to, since maps are slow."""
    mail = server.referee.mail
    mail.attachments = lambda message: Mail.attachments(mail, message)


async def exported(server, user):
    (ledger,) = (await server.slash(user, "export ledger")).files
    return (await ledger.read()).decode()


async def verified_in_full(server, user):
    findings = replay.verify(await exported(server, user), server.referee.library)
    assert findings.entries[-1].kind == "close"
    assert not any([findings.stop, findings.unreplayed, findings.hidden, findings.sealed])
    return findings.entries


@pytest.mark.long
async def test_a_hex_game_with_ten_attacks_and_a_file_for_each_move(server):
    read_files(server)
    ann, bob = server.ann, server.bob
    await server.slash(ann, "new other Salient: Red Army, Blue Army")
    await server.press(ann, "join Red Army")
    await server.press(bob, "join Blue Army")
    await server.slash(ann, "table add crt", file=CRT)
    logs = []
    for turn in (1, 2):
        await server.slash(ann, f"turn {turn}")
        for mover, other in ((ann, bob), (bob, ann)):
            combat = await server.mention(mover, f"resolve crt {TEN_ATTACKS}")
            assert combat.public.count("hex 07") == 10
            name = f"move-{len(logs)}.vlog"
            logs.append((name, name.encode().ljust(LARGEST_ATTACHMENT + 1)))
            if mover is ann:
                moved = await server.mention(ann, "end turn. Over to you", files=logs[-1:])
                assert not moved.files
            else:
                moved = await server.slash(bob, "done", file=logs[-1])
                assert [file.filename for file in moved.files] == [name]
            assert server.pinged(moved) == [other.id]
            status = await server.slash(other, "status")
            assert "hex 0710" in status.private
            assert [(file.filename, await file.read()) for file in status.files] == logs[-1:]
        if turn == 1:
            await server.restart()
            read_files(server)

    form = await server.open_form(ann, "roll…")
    assert "for “weather”" in (await server.submit(ann, form, "d6 # weather")).public
    assert server.pinged(await server.press(ann, "done")) == [bob.id]
    assert "byte for byte" in (await server.mention(bob, "verify", files=logs[:1])).public
    assert (await server.slash(bob, "report")).text.count(" against 5 → ") == 20

    await server.slash(bob, "offer victory to Red")
    assert "won by Red Army" in (await server.press(ann, "accept")).public
    entries = await verified_in_full(server, ann)
    assert [e.result["file"]["name"] for e in entries if "file" in e.result] == [n for n, _ in logs]


@pytest.mark.long
async def test_seven_players_with_sealed_orders_an_organiser_an_absentee_and_a_deadline(server):
    gil, onlooker, heir = server.member("Gil"), server.cat, server.bob
    players = {power: server.member(f"{power}n") for power in POWERS}
    await server.slash(gil, f"new other Concert of Europe: {', '.join(POWERS)}")
    await server.slash(gil, "deadline 10 minutes, then seat")
    for power, player in players.items():
        await server.slash(player, f"join {power}")
    absentee = players.pop("Turkey")

    async def seal(power, orders):
        seen = await server.slash(players[power], f"seal {orders}")
        assert orders in seen.private
        return seen

    async def visible_to(user):
        """All that he can get the bot to say, and all that is in the channel for him."""
        for text in ("status", "log", "report", "seal", "hand", "verify 12", "substitute Italy"):
            if user is gil or not text.startswith("substitute"):
                await server.slash(user, text)
        history = [message.content for message in server.hall.history(viewer=user)]
        return "\n".join([*history, await exported(server, user)])

    await server.slash(gil, "turn Spring 1901")
    await seal("Austria", "discarded plan")
    for power in players:
        await seal(power, f"spring secret of {power}")
    for user in (gil, onlooker, absentee):
        assert "secret of" not in await visible_to(user)
    assert "secret of" not in (await visible_to(players["Italy"])).replace("secret of Italy", "")

    assert server.pinged(await server.wait(450)) == [absentee.id]
    opened = await server.wait(150)
    assert all(f"spring secret of {power}" in opened.public for power in players)
    assert "No orders came from Turkey" in opened.public

    await server.slash(gil, f"substitute Turkey {heir.mention}")
    await server.slash(gil, "turn Fall 1901")
    for power in players:
        assert "autumn" not in (await seal(power, f"autumn secret of {power}")).public
    assert "autumn" not in await visible_to(heir)
    form = await server.open_form(heir, "seal orders…")
    opened = await server.submit(heir, form, "A Con to Bul\nF Ank to Bla")
    assert opened.public.count("autumn secret") == 6
    assert "F Ank to Bla" in opened.public
    assert "discarded plan" not in await visible_to(gil)

    await server.slash(gil, "offer draw")
    for player in (*players.values(), heir):
        ended = await server.press(player, "accept")
    assert "drawn" in ended.public
    assert "discarded plan" in (await verified_in_full(server, gil))[-1].result["opens"][0]["text"]
