"""Serves a rulebook in chat, a chapter or a rule at a time."""

import re

from msgspec import Struct

from bot.engine.names import fold

_CHAPTER = re.compile(r"^## (\d+)\. (.+)$", re.MULTILINE)
_RULE = re.compile(r"^(?=\*\*\d+\.\d+ )", re.MULTILINE)
_TABLE = re.compile(r"(?:^\|.*\n?)+", re.MULTILINE)
_QUESTION = re.compile(r"^(?:(?:how|what|to|do|does|can|i|is|a|an|the|for|on|about) )+")
_MOST_MATCHES = 4


class Chapter(Struct, frozen=True):
    number: str
    title: str
    text: str


class Rulebook:
    """Chapters begin `## 6. Title`, and rules `**6.2 Title.**`."""

    def __init__(self, markdown: str) -> None:
        _, *parts = _CHAPTER.split(_TABLE.sub(_monospaced, markdown))
        self.chapters = [
            Chapter(number, title, f"### {number}. {title}\n{text.strip()}")
            for number, title, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True)
        ]
        rules = (rule for chapter in self.chapters for rule in _RULE.split(chapter.text)[1:])
        self.rules = {rule[2:].partition(" ")[0]: rule.strip() for rule in rules}

    def look_up(self, topic: str) -> str | None:
        """A rule or chapter by its number or title or, failing that, the rules that mention it."""
        number = topic.lower().removeprefix("rule").strip(" .")
        if number in self.rules:
            return self.rules[number]
        if not (words := _QUESTION.sub("", fold(topic))):
            return None
        for chapter in self.chapters:
            if number == chapter.number or _mentions(chapter.title, words):
                return chapter.text
        rules = self.rules.values()
        titled = [rule for rule in rules if _mentions(rule.split("**")[1], words)]
        found = titled or [rule for rule in rules if _mentions(rule, words)]
        return "\n\n".join(found[:_MOST_MATCHES]) or None


def _mentions(text: str, words: str) -> bool:
    return f" {words.removesuffix('s')}" in f" {fold(text)}"


def _monospaced(table: re.Match[str]) -> str:
    """Discord draws no tables."""
    lines = table[0].replace("`", "").splitlines()
    head, _, *body = ([cell.strip() for cell in line.strip("|").split("|")] for line in lines)
    widths = [max(map(len, column)) for column in zip(head, *body, strict=True)]
    rows = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in (head, *body))
    return "```\n" + "\n".join(rows) + "\n```\n"
