"""The pages, scripts, styles and fonts: the same for everyone, and holding nothing of a game."""

import gzip
import hashlib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import PurePath

import jinja2
from aiohttp import web

_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".otf": "font/otf",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}
_PAGES = jinja2.Environment(
    loader=jinja2.PackageLoader("bot"), autoescape=True, undefined=jinja2.StrictUndefined
)


@dataclass(frozen=True)
class Packed:
    """A file that is compressed once, and sent many times."""

    content_type: str
    gzipped: bytes
    etag: str

    @classmethod
    def of(cls, name: str, content: bytes) -> "Packed":
        etag = hashlib.sha256(content).hexdigest()[:20]
        return cls(_TYPES[PurePath(name).suffix], gzip.compress(content, 6), f'"{etag}"')

    def respond(self, request: web.Request) -> web.Response:
        headers = {"ETag": self.etag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
        if request.headers.get("If-None-Match") == self.etag:
            return web.Response(status=304, headers=headers)
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            body, headers["Content-Encoding"] = self.gzipped, "gzip"
        else:
            body = gzip.decompress(self.gzipped)
        return web.Response(body=body, content_type=self.content_type, headers=headers)


def page(name: str, **context: object) -> Packed:
    text = _PAGES.get_template(f"web/{name}.j2").render(context, scripts=_scripts())
    return Packed.of(name, text.encode())


async def static(request: web.Request) -> web.Response:
    if not (found := _static().get(request.match_info["name"])):
        raise web.HTTPNotFound
    return found.respond(request)


def _scripts() -> list[str]:
    return sorted(name for name in _static() if name.endswith(".js"))


@cache
def _static() -> dict[str, Packed]:
    folders = files("bot") / "templates" / "web" / "static", files("bot") / "data" / "fonts"
    return {
        file.name: Packed.of(file.name, file.read_bytes())
        for folder in folders
        for file in folder.iterdir()
        if PurePath(file.name).suffix in _TYPES
    }
