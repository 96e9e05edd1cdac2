"""Puts facts into words, by the macros in templates/.

Every value is escaped for Discord's Markdown unless a macro made it, so a template cannot forget.
In templates a line that starts with `%` is a statement, indentation is ignored, and a backslash
joins a line to the next.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from jinja2.ext import Extension
from jinja2.runtime import Macro
from markupsafe import Markup

_LONGEST_NAME = 20
_MARKDOWN = re.compile(r"[\\*_~`|\[\]<>]|^[#-]")
_OPEN, _CLOSE = "\x02", "\x03"
_THEIRS = re.compile(f"{_OPEN}([^{_OPEN}{_CLOSE}\n]*){_CLOSE}")


class Wording:
    """The macros in some folders of templates, which all see `context`. The first folder wins."""

    def __init__(self, *folders: str, **context: object) -> None:
        self._folders, self._context = folders, context
        self._files: dict[str, dict[str, Macro]] = {}

    def __call__(self, name: str, /, *args: object, **facts: object) -> Markup:
        """Call the macro named `file.macro`."""
        file, _, macro = name.partition(".")
        return Markup(self.macros(file)[macro](*args, **facts).strip())

    def macros(self, file: str) -> dict[str, Macro]:
        """Those in a file, or in all the files of a folder of that name."""
        if file not in self._files:
            templates = [
                _ENVIRONMENT.get_template(path)
                for folder in reversed(self._folders)
                for path in _TEMPLATES
                if path.startswith((f"{folder}/{file}.", f"{folder}/{file}/"))
            ]
            self._files[file] = {
                name: macro
                for template in templates
                for name, macro in vars(template.make_module(self._context)).items()
                if isinstance(macro, Macro)
            }
        return self._files[file]

    def events(self, events: Iterable[Mapping[str, Any]]) -> Markup:
        """Events in full, with their sums."""
        return _lines(self(f"events.{event['event']}", event) for event in events)

    def headlines(self, events: Iterable[Mapping[str, Any]]) -> Markup:
        """A line for each event that has a headline.

        One that begins `·` continues the last. One that begins `+` is a bullet that gives way to
        those, and so comes after the line that it would have broken.
        """
        told = self.macros("headlines")
        lines = _lines(self(f"headlines.{e['event']}", e) for e in events if e["event"] in told)
        joined: list[str] = []
        continued = -1
        for line in str(lines).split("\n"):
            if line.startswith("· ") and continued >= 0:
                joined[continued] += f" {line}"
            elif line.startswith("+ "):
                joined.append(f"-{line[1:]}")
            else:
                continued = len(joined)
                joined.append(line)
        return Markup("\n".join(joined))


def compile_templates() -> None:
    """Each is otherwise compiled when it is first used, which takes up to a tenth of a second."""
    for path in _TEMPLATES:
        if path.endswith(".md.j2") and not path.startswith("chronicle/"):
            _ENVIRONMENT.get_template(path)


def with_and_without_theirs(text: str) -> tuple[str, str]:
    """A rendered text in full, and with all that users wrote left out."""
    plain = str(text)  # Markup would escape what is put into it.
    return _THEIRS.sub(r"\1", plain), _THEIRS.sub("…", plain)


def unescaped(text: str) -> str:
    """A rendered line as plain text, for a label, where Markdown is not read."""
    return re.sub(r"\\(.)", r"\1", with_and_without_theirs(text)[0])


def _lines(lines: Iterable[str]) -> Markup:
    return Markup("\n".join(filter(None, lines)))


def _one_line(value: object) -> str:
    """With no line break or control character, text cannot pose as a line of the referee's."""
    text = str(value)
    if not text.isprintable():
        text = "".join(
            c for c in text if c.isspace() or unicodedata.category(c) not in ("Cc", "Cf")
        )
        text = " ".join(text.split())
    return text.replace("@", "@\u200b")


def _escape(value: object) -> Markup:
    if isinstance(value, Markup):
        return value.strip()
    if isinstance(value, int):
        return Markup(str(value).replace("-", "−"))
    text = str(value)
    return _escape_name(text) if len(text) <= _LONGEST_NAME else _escape_text(text)


def _escape_text(text: str) -> Markup:
    return Markup(_MARKDOWN.sub(r"\\\g<0>", _one_line(text)))


_escape_name = lru_cache(maxsize=2_048)(_escape_text)
"""The same few names fill every message."""


def _code(value: object) -> Markup:
    return Markup(f"`{_one_line(value).replace('`', 'ˋ').strip() or ' '}`")


def _theirs(value: object) -> Markup:
    """Marks what a user wrote, so that it can be left out if AutoMod blocks the message."""
    unmarked = str(_escape(value)).replace(_OPEN, "").replace(_CLOSE, "")
    return Markup(f"{_OPEN}{unmarked}{_CLOSE}")


def _listed(values: Iterable[object], last: str = "and") -> Markup:
    *most, final = [str(_escape(value)) for value in values] or [""]
    return Markup(f"{', '.join(most)} {last} {final}" if most else final)


def _joined(values: Iterable[object], between: str = ", ") -> Markup:
    return Markup(between.join(_escape(value) for value in values))


def _titled(name: object) -> Markup:
    """A side's or a seat's name. One that has capitals of its own, as USSR has, keeps them."""
    text = str(name)
    return _escape(text.title()) if text.islower() else _theirs(text)


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def _counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def _by_face(outcomes: Iterable[object]) -> Iterator[tuple[str, object]]:
    """One outcome for each face of a die, with neighbours that agree joined, as in `1–3`."""
    for outcome, run in groupby(enumerate(outcomes, start=1), key=itemgetter(1)):
        first, *rest = (face for face, _ in run)
        yield f"{first}–{rest[-1]}" if rest else str(first), outcome


class _Layout(Extension):
    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"^[ \t]+", "", source, flags=re.MULTILINE).replace("\\\n", "")


_ENVIRONMENT = Environment(
    loader=PackageLoader("bot"),
    autoescape=True,  # Macros then return Markup; `finalize` does the escaping itself.
    finalize=_escape,
    undefined=StrictUndefined,
    line_statement_prefix="%",
    extensions=[_Layout],
    auto_reload=False,
)
_ENVIRONMENT.filters.update(
    by_face=_by_face,
    code=_code,
    theirs=_theirs,
    titled=_titled,
    listed=_listed,
    join=_joined,
    signed=_signed,
    counted=_counted,
)
_TEMPLATES = _ENVIRONMENT.list_templates(extensions=["j2"])

REFEREE = Wording("referee")
WITHOUT_RULES = Wording("other", "referee")
