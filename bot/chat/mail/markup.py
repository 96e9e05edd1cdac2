"""Reads the markup of the referee's messages, so that a template can give it as HTML or as text."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime, tzinfo
from typing import NamedTuple

from markdown_it import MarkdownIt

from bot.chat.mail.notices import notice
from bot.chat.mail.quotes import defused
from bot.referee.pipeline.verbs import VERB_NAMED

# No HTML, links or entities: whatever a user wrote, it can only be text.
_INLINE = MarkdownIt("zero").enable(["backticks", "emphasis", "escape"])
_KINDS = {
    "#": "heading",
    "##": "heading",
    "###": "heading",
    "-#": "small",
    "-": "item",
    ">": "quote",
}
_LINK = re.compile(r"<(https?://[^<>\s]+)>")
_AS_ON_DISCORD = re.compile(rf"^(?:/|@Fetial )(?=(?:{'|'.join(VERB_NAMED)})\b)")
# Code and escaped characters are passed over, since they may be users' text.
_SPECIAL = re.compile(
    r"`[^`\n]*`|\\."
    r"|<t:(?P<time>\d{1,11}):\w>(?:, <t:(?P=time):R>)?"
    r"|<@!?(?P<user>[^<>\s]+)>|(?P<channel>(?<=^- )<#[^<>\s]+> |<#[^<>\s]+>)"
)


class Span(NamedTuple):
    text: str
    tag: str = ""
    """`code`, `strong` or `em`."""


class Line(NamedTuple):
    kind: str
    """One of `_KINDS`, or `text`, `gap`, `link`, or `table` for lines that are set in columns."""
    spans: list[Span]

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)


@dataclass(frozen=True)
class Translator:
    zone: tzinfo
    names: Mapping[str, str]
    """The nickname of each user who may be mentioned."""

    def lines(self, text: str) -> list[Line]:
        found = []
        for i, piece in enumerate(re.split(r"(?m)^```\w*$", defused(text))):
            if i % 2:
                found.append(Line("table", [Span(piece.strip("\n"))]))
            elif piece.strip():
                found += map(self._line, piece.strip("\n").split("\n"))
        return found

    def _line(self, line: str) -> Line:
        if link := _LINK.fullmatch(line):
            return Line("link", [Span(link[1])])
        line = _SPECIAL.sub(self._spelt, line)
        mark, _, rest = line.partition(" ")
        kind = _KINDS.get(mark, "text" if line.strip() else "gap")
        return Line(kind, list(_spans(rest if mark in _KINDS else line)))

    def _spelt(self, found: re.Match[str]) -> str:
        if found["time"]:
            return notice("time", datetime.fromtimestamp(int(found["time"]), self.zone))
        if found["user"]:
            return defused(notice("someone", self.names.get(found["user"])))
        if found["channel"]:  # In a list of games, its title follows.
            return "" if found["channel"].endswith(" ") else notice("channel")
        return found[0]


def _spans(text: str) -> Iterator[Span]:
    tags = [""]
    for token in _INLINE.parseInline(text)[0].children or ():
        if token.nesting > 0:
            tags.append(token.tag)
        elif token.nesting < 0:
            tags.pop()
        elif token.tag == "code":
            yield Span(_AS_ON_DISCORD.sub("", token.content), "code")
        elif token.content:
            yield Span(token.content, tags[-1])
