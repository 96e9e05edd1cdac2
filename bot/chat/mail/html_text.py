"""The lines that a mail in HTML shows, with `>` before those that it quotes."""

import re
from html.parser import HTMLParser

_UNSEEN = {"style", "script", "title"}
_BLOCKS = {
    *("div", "p", "blockquote", "pre", "hr", "ul", "ol", "li", "table", "tr"),
    *("h1", "h2", "h3", "h4", "h5", "h6"),
}
_SPACE = re.compile(r"[ \t\r\n\f]+")
_NO_MARGIN = re.compile(r"Mso|margin(?:-bottom)?: ?0")


def text_of(html: str) -> str:
    reader = _Reader()
    reader.feed(html)
    reader.close()
    reader.end_line()
    return "\n".join(reader.lines)


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._line: list[str] = []
        self._open = dict.fromkeys(("blockquote", "pre", *_UNSEEN), 0)
        self._is_spaced = False
        """Whether this `p` has a gap after it. Outlook makes a `p` with none of every line."""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "br" or tag in _BLOCKS:
            self.end_line(even_if_empty=tag in ("br", "hr"))
        if tag in self._open:
            self._open[tag] += 1
        elif tag == "p":
            self._is_spaced = not any(_NO_MARGIN.search(value or "") for _, value in attrs)

    def handle_endtag(self, tag: str) -> None:
        if tag in _BLOCKS:
            self.end_line()
        if self._open.get(tag):
            self._open[tag] -= 1
        elif tag == "p" and self._is_spaced:
            self.end_line(even_if_empty=True)
        elif tag in ("td", "th"):
            self._line.append("\t")

    def handle_data(self, data: str) -> None:
        if any(self._open[tag] for tag in _UNSEEN):
            return
        first, *rest = data.split("\n") if self._open["pre"] else [_SPACE.sub(" ", data)]
        self._line.append(first)
        for line in rest:
            self.end_line(even_if_empty=True)
            self._line.append(line)

    def end_line(self, *, even_if_empty: bool = False) -> None:
        line, self._line = "".join(self._line).lstrip(" "), []
        if line.strip(" \t") or even_if_empty:
            self.lines.append(("> " if self._open["blockquote"] else "") + line)
