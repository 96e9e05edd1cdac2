"""A link, used as the page uses it."""

import secrets

import aiohttp


class Visitor:
    def __init__(self, session, root, token):
        self._session, self._root, self.token = session, root, token

    async def post(self, route, body=None, **headers):
        """The status, and the body as text."""
        headers = {"Authorization": f"Bearer {self.token}"} | headers if self.token else headers
        async with self._session.post(
            f"{self._root}api/{route}", json=body or {}, headers=headers
        ) as response:
            return response.status, await response.text()

    async def ask(self, route, **body):
        headers = {"Authorization": f"Bearer {self.token}"}
        async with self._session.post(
            f"{self._root}api/{route}", json=body, headers=headers
        ) as response:
            assert response.status == 200, await response.text()
            return await response.json()

    async def send(self, text, id=None, asked=None):
        asked = (await self.ask("state"))["asked"] if asked is None else asked
        return await self.ask("command", id=id or secrets.token_hex(8), text=text, asked=asked)


def open_session():
    return aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True))


def token_in(text):
    return text.rpartition("/board#")[2].partition(">")[0]


def told(reply):
    return "".join(answer["html"] for answer in reply["answers"])
