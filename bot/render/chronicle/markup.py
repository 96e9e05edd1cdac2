"""Turns what the referee says in Discord's Markdown into standard Markdown, or HTML."""

import re
from itertools import groupby

from markdown_it import MarkdownIt
from markupsafe import Markup

from bot.render.wording import with_and_without_theirs

_BLOCK = re.compile(r"(?:[->]|#+)(?= )|")
_CODE_OR_HTML = re.compile(r"`[^`]*`|\\.|&")
_AS_ENTITY = {"\\<": "&lt;", "\\>": "&gt;", "&": "&amp;"}

_LINK = re.compile(r"(?<!\\)\[((?:\\.|[^\[\]\\])*)\]\(#[\w-]+\)")


class _Reader(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return url.startswith("#")


# No HTML, images or links that leave the page: whatever a ledger holds, it can only be text.
_HTML = _Reader("zero").enable(
    ["backticks", "blockquote", "emphasis", "entity", "escape", "fence", "link", "list", "newline"]
)


def markdown(text: str) -> str:
    """Discord breaks at every line and ends a quote or a list there. Other readers must be told."""
    full = with_and_without_theirs(str(text))[0].replace("@\u200b", "@\u2060")
    # Older Markdown has no `\<`, and would let a tag through.
    full = _CODE_OR_HTML.sub(lambda found: _AS_ENTITY.get(found[0], found[0]), full)
    lines = (line.removeprefix("-# ") for line in full.split("\n"))
    return "\n\n".join(
        ("\n" if block in ("-", "|") else "  \n").join(run)
        for block, run in groupby(lines, key=_block)
        if block is not None
    )


def html(text: str) -> Markup:
    """The page has headings of its own, so those in the text are only made bold."""
    return Markup(_HTML.render(re.sub(r"(?m)^#+ (.*)", r"**\1**", markdown(text))))


def unlinked(text: str) -> Markup:
    """With only the words of each link to a place on the page."""
    return Markup(_LINK.sub(r"\1", str(text)))


def _block(line: str) -> str | None:
    if line.startswith("|"):
        return "|"
    return found[0] if line and (found := _BLOCK.match(line)) else None
