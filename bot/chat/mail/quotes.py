"""Tells what a player wrote from what his mail program quoted.

Two errors would be fatal: to run an example from our own mail, and to drop an order unsaid. So
only what stands above the quote is run, and each line below must be accounted for.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, takewhile

from bot.chat.mail.settings import NAME

FENCE = "Write your orders above this line"

_FENCE = re.compile(r"[\s>]+".join(FENCE.split()), re.IGNORECASE)
_SIGNOFF = re.compile(r"sign-?off[.!]?", re.IGNORECASE)
_LOOKALIKE = re.compile(r"(?<=above)(?=\W+this\W+line)|(?<=sign)(?=-?off)", re.IGNORECASE)
_UNSEEN = re.compile("[\ufeff\ufffc]")
"""Mail programs add these, so they are dropped from a reply before it is read."""
_SIGNATURE = "-- "
_RULE = re.compile(r"[-_=*~—–\s]*|-+ ?original message ?-+", re.IGNORECASE)
_HEADER = re.compile(r"\*?[^\W\d_][\w -]{0,15}:")
_ON_A_DATE = re.compile(
    r"On (?:\d|(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec))"
)
_GREETING = re.compile(
    r"(?:hi|hello|hey|dear)(?P<to>(?:,? \w+){0,2})\W*"
    r"|(?:(?:here|these) (?:are|is) |here['’]?s )?my (?:orders|moves?|turn)(?: are| is)?[:.]?",
    re.IGNORECASE,
)
_FAREWELL = re.compile(
    r"(?:(?:many )?thanks|thank you|cheers|(?:all the )?best|(?:kind |best )?(?:regards|wishes)"
    r"|yours|good luck)(?P<to>,? \w+)?\W*|(?:sent (?:from|with|via)|get outlook for) .*",
    re.IGNORECASE,
)
_PICTURE = re.compile(r"\[(?:image: |cid:)[^\[\]]*\]|<[^<>\s]+\.png>|\[?A picture of the board\]?")
"""What mail programs write in place of one. The last is the `alt` text of our maps."""
_LINK = re.compile(r"(?:https?://|mailto:)\S+")


@dataclass
class Written:
    paragraphs: list[list[str]] = field(default_factory=list)
    """What is to be run, line by line."""
    misplaced: list[str] = field(default_factory=list)
    """Lines like commands, in or under the quote. With any, nothing may run."""
    unread: list[str] = field(default_factory=list)
    farewell: list[str] = field(default_factory=list)
    """What was taken for one in the last paragraph that runs."""
    above: str = ""
    """All that stands above the quote."""
    is_fenced: bool = False
    """If not, our own words cannot be told from his, and nothing may run."""


def defused(text: str) -> str:
    """A text in which no player's words can pass for the fence or `signoff`. It looks the same."""
    return _LOOKALIKE.sub("\u2060", _UNSEEN.sub("", text))


def words(text: str) -> str:
    """All that survives being quoted: no case, punctuation, wrapping, links or pictures."""
    found = re.findall(r"[^\W_]+", _LINK.sub(" ", _PICTURE.sub(" ", text)).casefold())
    return "".join(f" {word}" for word in found)


@dataclass(frozen=True)
class ReplyReader:
    ours: Sequence[str]
    """The `words` of the mail that is answered, in each of the forms that it was sent in."""
    subject: str
    mailbox: str
    his_name: str
    is_command: Callable[[str], bool]

    def read(self, text: str) -> Written:
        lines = [_visible(line) for line in text.split("\n")]
        fence = _FENCE.search(whole := "\n".join(lines))
        at_fence = whole.count("\n", 0, fence.start()) if fence else len(lines)
        cut = next((i for i in range(at_fence) if self._ends_his_text(lines, i)), at_fence)
        is_signed_off = cut < len(lines) and bool(_SIGNOFF.fullmatch(lines[cut].strip()))
        written = self._above(lines[:cut])
        written.is_fenced = bool(fence) or is_signed_off
        is_marked = bool(fence) and lines[at_fence].startswith(">")
        below = [*self._without_headings(lines[cut:at_fence]), *lines[at_fence:]]
        readings = [list(self._not_ours(below, ours, is_marked)) for ours in self.ours or [""]]
        in_signature = False
        for line in min(readings, key=len):
            in_signature = in_signature or line == _SIGNATURE
            his = _unquoted(line)
            if not words(his) or _SIGNOFF.fullmatch(his):
                continue
            if self.is_command(his) and (not in_signature or line.startswith(">")):
                written.misplaced.append(his)
            elif not self._is_farewell(his):
                written.unread.append(his)
        return written

    def _above(self, lines: list[str]) -> Written:
        """What runs ends with the last paragraph that has a command, less any farewell in it."""
        signed = lines.index(_SIGNATURE) if _SIGNATURE in lines else len(lines)
        lines = ["" if _RULE.fullmatch(line) else line.rstrip() for line in lines]
        start = next((i for i, line in enumerate(lines) if line and not self._greets(line)), signed)
        end = next((i + 1 for i in reversed(range(signed)) if self.is_command(lines[i])), start)
        while start < end < signed and lines[end] and not self._is_farewell(lines[end]):
            end += 1
        return Written(
            above="\n".join(lines),
            paragraphs=[list(run) for has_text, run in groupby(lines[start:end], bool) if has_text],
            farewell=list(filter(self._is_farewell, takewhile(bool, lines[end:signed]))),
            unread=[line for line in lines[end:] if line and not self._is_farewell(line)],
        )

    def _is_farewell(self, line: str) -> bool:
        signs = words(line) in (words(self.his_name), words(self.his_name.partition(" ")[0]))
        return (signs or self._is_courtesy(_FAREWELL, line)) and not self.is_command(line)

    def _greets(self, line: str) -> bool:
        return self._is_courtesy(_GREETING, line)

    def _is_courtesy(self, form: re.Pattern[str], line: str) -> bool:
        """Not if a command stands where a name might, as in `Thanks, done`."""
        found = form.fullmatch(line.strip())
        to = re.findall(r"\w+", found["to"] or "") if found else []
        return bool(found) and not any(self.is_command(" ".join(to[i:])) for i in range(len(to)))

    def _ends_his_text(self, lines: list[str], i: int) -> bool:
        line = lines[i]
        return bool(
            line.startswith(">")
            or _SIGNOFF.fullmatch(line.strip())
            or (_HEADER.match(line) and self._names_us(line) and not self.is_command(line))
            or self._attribution(lines, i)
        )

    def _names_us(self, text: str) -> bool:
        return NAME in text or self._has_address(text)

    def _has_address(self, text: str) -> bool:
        return self.mailbox in re.sub(r"\+[0-9a-f]{32}@", "@", text.lower())

    def _attribution(self, lines: list[str], i: int) -> int:
        """How many lines from here say who wrote the quote, and when, in any language."""
        first, *rest = [_unquoted(line) for line in lines[i : i + 4]]
        if not re.search(r"\d", first) or (self.is_command(first) and not _ON_A_DATE.match(first)):
            return 0
        # Any other line with a number in it may be his own, just above a one-line attribution.
        may_go_on = _ON_A_DATE.match(first) or self._names_us(first) or lines[i].startswith(">")
        said = [first]
        for line in rest if may_go_on else ():
            if said[-1].endswith(":") or not line:
                break
            if _ON_A_DATE.match(line) or (self.is_command(line) and not self._has_address(line)):
                return 0
            said.append(line)
        text = " ".join(said)
        return len(said) * (text.endswith("wrote:") or (text[-1] == ":" and self._names_us(text)))

    def _without_headings(self, lines: list[str]) -> Iterator[str]:
        """Leave out the attribution, or the block of headers, that leads in to the quote."""
        skipped, subject, rest_of_subject = 0, words(self.subject) + " ", ""
        for i, line in enumerate(lines):
            bare = _unquoted(line)
            if skipped := max(skipped - 1, 0) or self._attribution(lines, i):
                continue
            if rest_of_subject.startswith(words(bare) + " "):
                rest_of_subject = rest_of_subject.removeprefix(words(bare))
            elif _HEADER.match(bare) and not self.is_command(bare):
                rest_of_subject = subject.removeprefix(words(bare[max(bare.find(NAME), 0) :]))
            elif line == _SIGNATURE or not _RULE.fullmatch(bare):
                yield line

    def _not_ours(self, lines: list[str], ours: str, is_marked: bool) -> Iterator[str]:
        """A line like a command is ours only if it continues our text, word for word.

        Any other may also take our text up further on, since he may have trimmed the quote.
        """
        ours, at = f"{ours} ", 0
        for line in lines:
            said = words(line) + " "
            is_command = self.is_command(_unquoted(line))
            may_be_ours = said != " " and (line.startswith(">") or not (is_marked and is_command))
            found = at if ours.startswith(said, at) else -1 if is_command else ours.find(said, at)
            if may_be_ours and found >= 0:
                at = found + len(said) - 1
            else:
                yield line


def _unquoted(line: str) -> str:
    return _PICTURE.sub("", line).lstrip("> \t").rstrip()


def _visible(line: str) -> str:
    line = _UNSEEN.sub("", line).replace("\xa0", " ").replace("\u202f", " ")
    return line.lstrip() if line.lstrip().startswith(">") else line
