"""The two kinds of game: one of Fetial's own, and any other. `Kind` lists all that differs."""

from bot.referee.kinds.kind import Kind
from bot.referee.kinds.with_rules import WithRules
from bot.referee.kinds.without_rules import WithoutRules
from bot.referee.state.match import Match

_WITH_RULES, _WITHOUT_RULES = WithRules(), WithoutRules()


def kind_of(match: Match) -> Kind:
    return _WITHOUT_RULES if match.other else _WITH_RULES
