"""What a link gives, what it does not, and where it must never be found."""

import asyncio
import sqlite3
from base64 import urlsafe_b64decode
from contextlib import closing
from datetime import UTC, datetime
from functools import partial

import pytest

from bot.chat.terminal import Line, Terminal
from bot.chat.web.api import Allowances
from bot.chat.web.guard import Allowance
from bot.chat.web.server import CannotListen
from bot.referee.history import exports
from bot.referee.pipeline.permissions import ON_THE_BOARD
from bot.referee.pipeline.verbs import VERBS
from bot.store.backup import back_up
from bot.store.links import MOST_LINKS, digest
from tests.chat.web.client import Visitor, open_session, token_in, told
from tests.chat.web.harness import Host
from tests.club import Club, said

SECRETS = ("13:7", "move Hasdrubal to Utica", "attack at dawn")
LOOKS = ("status", "log", "forces", "options", "report", "hand", "standing", "later", "seal")
LOOKS += ("pad standing carthage", "standing carthage", "export ledger", "log games", "hint")


class Table:
    """Ann is Carthage and is to play, in a channel. The board is served beside it."""

    def __init__(self, host, session):
        self.host, self.session = host, session
        self.club = Club(host.referee, datetime.now(UTC))

    def visitor(self, token):
        return Visitor(self.session, self.host.local, token)

    async def link(self, user, request=""):
        (message,) = (await self.club.must(user, f"board {request}")).messages
        assert message.user == user
        return self.visitor(token_in((await self.host.referee.mail.with_link(message)).text))

    async def length(self):
        return (await self.host.referee.ledgers.open_in("hall")).n


async def export_itself(ledgers, _, file):
    return partial(str.encode, await ledgers.export(file.ledger, file.last))


@pytest.fixture
async def table(tmp_path, monkeypatch):
    # A chronicle is told from the export alone, and its maps take seconds to draw.
    monkeypatch.setattr(exports, "telling", export_itself)
    async with (
        Host(tmp_path / "f.db", url="http://fetial.test/") as host,
        open_session() as session,
    ):
        table = Table(host, session)
        await table.club.start("punic-wars third")
        yield table


async def test_every_route_gives_no_secret_and_no_move_to_any_link_but_the_seats_own(table):
    dead = await table.link("ann")
    await table.club.must("ann", "board revoke")
    ann, enemy = await table.link("ann"), await table.link("bob")
    onlooker = await table.link("ann", "onlookers")
    for text in (
        "standing never intercept if odds 13:7",
        "later 147: move Hasdrubal to Utica",
        "seal attack at dawn",
    ):
        assert (await ann.send(text))["ok"]
    state, before = await ann.ask("state"), await table.length()
    own = "".join([told(await ann.send(look)) for look in ("standing", "later")])
    assert SECRETS[0] in own
    assert SECRETS[1] in own

    posts = [r.resource.canonical for r in table.host.app.router.routes() if r.method == "POST"]
    assert len(posts) >= 8
    moves = ("order done", "done", "undo", "move Phameas to Utica", "preview done")
    for visitor in (table.visitor(None), table.visitor(digest(ann.token)), dead, onlooker, enemy):
        is_alive, heard = visitor in (onlooker, enemy), ""
        for route in (path.removeprefix("/api/") for path in posts):
            for n, text in enumerate((*LOOKS, *moves) if route == "command" else ("",)):
                body = {"id": f"request {n}", "text": text, "asked": state["asked"], "after": 0}
                status, answer = await visitor.post(route, body)
                assert (status == 401) != is_alive, route
                heard += answer
        async with table.session.get(f"{table.host.local}chronicle/{state['ledger']}") as page:
            assert page.status == (200 if is_alive else 401)
            heard += await page.text()
        assert ("Phameas" in heard) == is_alive
        assert [secret for secret in SECRETS if secret.lower() in heard.lower()] == []
        assert await table.length() == before


async def test_a_sealed_deployment_is_told_to_no_other_link(table):
    club, here = table.club, {"channel": "alps"}
    await club.start("hannibal invasion", **here)
    for user, text in [("ann", "amend position Hannibal to Cisalpine Gaul"), ("bob", "accept")]:
        await club.must(user, text, **here)
    reply = await club.must("ann", "recruit; attack with Hannibal", **here)
    while reply.waiting[0].options[0] != "deploy":
        reply = await club.must(reply.waiting[0].user, "stand", **here)
    links = []
    for user, request in [("ann", ""), ("bob", ""), ("ann", "onlookers")]:
        (message,) = (await club.must(user, f"board {request}", **here)).messages
        links.append(table.visitor(token_in((await club.referee.mail.with_link(message)).text)))
    ann, *others = links
    assert (await ann.ask("state"))["is_sealed"]
    assert "reserve 5" in told(
        await ann.send("deploy reserve 5 infantry, center rest", id="the same id")
    )
    for visitor in others:
        heard = [
            (await visitor.post(route, {"after": 0}))[1] for route in ("state", "news", "orders")
        ]
        heard += [told(await visitor.send(look, id="the same id")) for look in LOOKS[:5]]
        assert "reserve 5" not in "".join(heard)


async def test_a_link_sends_only_what_its_column_of_the_table_allows(table):
    ann, onlooker = await table.link("ann"), await table.link("ann", "onlookers")
    before = await table.length()
    for verb in VERBS:
        text = f"{verb.name} rome" if verb.required else verb.name
        if verb.name not in ON_THE_BOARD:
            assert "cannot be sent from the board" in told(await ann.send(text)), text
        if ON_THE_BOARD.get(verb.name) != "onlooker":
            assert not (await onlooker.send(text))["ok"], text
    assert not {"board", "substitute", "join", "computer", "relocate", "new"} & set(ON_THE_BOARD)
    other = (await table.club.start("punic-wars third", channel="den")).ledger
    for text in (f"game {other} resign", f"game {other} status", "log games"):
        assert "cannot be sent from the board" in told(await ann.send(text))
    assert await table.length() == before


async def test_a_link_ends_with_its_seat_and_does_not_come_back_with_it(table):
    ann, shared, bob = [await table.link(*x) for x in (["ann"], ["ann", "onlookers"], ["bob"])]
    await table.club.must("ann", "substitute cat")
    await table.club.must("cat", "substitute ann")
    assert [(await x.post("state"))[0] for x in (ann, shared, bob)] == [401, 401, 200]


async def test_a_player_revokes_his_onlookers_links_alone(table):
    ann, shared = await table.link("ann"), await table.link("ann", "onlookers")
    assert "Ended 1 link" in said(await table.club.must("ann", "board revoke onlookers"))
    assert [(await x.post("state"))[0] for x in (ann, shared)] == [200, 401]
    for _ in range(MOST_LINKS):
        await table.link("ann")
    assert (await ann.post("state"))[0] == 401
    assert not (await table.club.say("cat", "board")).ok


async def test_a_link_is_in_no_outbox_ledger_or_backup(table, tmp_path):
    referee = table.host.referee
    (message,) = (await table.club.must("ann", "board")).messages
    await referee.mail.park(message)
    ann = table.visitor(token_in((await referee.mail.with_link(message)).text))
    assert len(urlsafe_b64decode(ann.token)) * 8 >= 128
    assert (await ann.send("done"))["is_entered"]
    kept = repr(await referee.mail.unsent("@ann")) + await table.club.export()
    assert ann.token not in kept
    back_up(tmp_path / "f.db", tmp_path / "backup.db")
    for file in tmp_path.iterdir():
        assert ann.token.encode() not in file.read_bytes()
    assert digest(ann.token).encode() not in (tmp_path / "backup.db").read_bytes()
    with closing(sqlite3.connect(tmp_path / "backup.db")) as backup:
        assert backup.execute("SELECT count(*) FROM ledgers").fetchone() == (1,)


async def test_the_terminal_makes_a_link_as_it_prints_it(table, tmp_path):
    shown = []
    terminal = Terminal(table.host.referee, tmp_path, shown.append)
    await terminal.send(Line(user="ann", text="board", channel="hall"))
    text = shown[0].messages[-1].text
    assert "<http://fetial.test/board#" in text
    assert (await table.visitor(token_in(text)).ask("state"))["is_my_move"]


async def test_with_no_address_no_link_is_offered(club):
    reply = await club.start("punic-wars third")
    assert "board" not in [b.command for message in reply.messages for b in message.buttons]
    assert "FETIAL_URL" in said(await club.say("ann", "board"))


async def test_a_double_tap_a_second_tab_and_a_stale_page_play_nothing_twice(table):
    ann, before = await table.link("ann"), await table.length()
    asked, order = (await ann.ask("state"))["asked"], "move Phameas to Utica"
    taps = await asyncio.gather(*(ann.send(order, "one tap!", asked) for _ in range(2)))
    assert [tap["ok"] for tap in taps] == [True, True]
    assert (await ann.send("done", asked=asked))["is_stale"]
    rolls = [told(await ann.send("roll 20d6", "one roll")) for _ in range(2)]
    assert rolls[0] == rolls[1]
    assert await table.length() == before + 2
    assert await table.club.verified()


async def test_another_site_cannot_drive_the_board(table):
    ann = await table.link("ann")
    for status, headers in [
        (421, {"Host": f"rebound.test:{table.host.port}"}),
        (403, {"Origin": "http://other.test"}),
        (403, {"Origin": "null"}),
        (403, {"Sec-Fetch-Site": "same-site"}),
        (200, {"Host": "fetial.test", "Origin": "http://fetial.test"}),
    ]:
        assert (await ann.post("state", **headers))[0] == status
    async with table.session.options(f"{table.host.local}api/state") as preflight:
        assert "Access-Control-Allow-Origin" not in preflight.headers
    async with table.session.get(f"{table.host.local}board") as page:
        assert "default-src 'none'" in page.headers["Content-Security-Policy"]
        assert "unsafe" not in page.headers["Content-Security-Policy"]
        assert page.headers["Referrer-Policy"] == "no-referrer"
    # Beside Discord there is no list of games.
    assert [(await ann.post(route))[0] for route in ("games", "new", "open")] == [404] * 3


async def test_requests_are_limited_in_size_and_form(table):
    ann = await table.link("ann")
    assert (await ann.post("orders", {"text": "x" * 40_000}))[0] == 413
    assert (await ann.post("orders", {"text": "x" * 7_000}))[0] == 409
    assert (await ann.post("news", {"after": -1}))[0] == 400
    assert (await ann.post("command", {"text": 7}))[0] == 400
    assert (await ann.ask("news", after=10**6))["steps"] == []


async def test_requests_are_limited_in_rate_and_the_list_of_games_needs_its_key(tmp_path):
    allowances = Allowances(commands=Allowance(2), strangers=Allowance(1))
    async with Host(tmp_path / "f.db", allowances=allowances) as host, open_session() as session:
        wanted = {"game": "punic-wars", "scenario": "third", "side": "carthage", "name": "Ann"}
        stranger = Visitor(session, host.local, "guess")
        for route in ("games", "new", "open"):
            assert (await stranger.post(route, wanted))[0] == 401
        begun = await Visitor(session, host.local, host.key).ask("new", **wanted)
        ann = Visitor(session, host.local, begun["address"].partition("#")[2])
        assert (await ann.post("games"))[0] == 401
        body = {"id": "any old id", "text": "rules", "asked": 0}
        # An allowance is renewed on the minute, which may fall once among these.
        assert 429 in [(await ann.post("command", body))[0] for _ in range(5)]
        assert 429 in [(await stranger.post("state"))[0] for _ in range(3)]
        assert (await ann.post("state"))[0] == 200


async def test_a_bad_address_and_a_taken_port_are_explained(table, tmp_path):
    for url, port, cause in [("fetial.test", 0, "FETIAL_URL"), (None, table.host.port, "--port")]:
        host = Host(tmp_path / "g.db", url=url)
        host.port = port
        with pytest.raises(CannotListen, match=cause):
            await host.start()
        await host.stop()
