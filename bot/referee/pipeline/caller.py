"""Who sent a command: his seats and powers, and the players whom he can name."""

import re

from bot.dice.ledger import REFEREE as REFEREES_ID
from bot.engine.game import Prompt
from bot.engine.refusals import NotUnderstood, Refusal
from bot.referee.anygame.seat_names import seat_named
from bot.referee.pipeline.setting import Setting
from bot.referee.state.match import LONGEST_NAME, Seat
from bot.referee.state.other_game import ORGANISER

_USER = re.compile(r"<@!?(?P<id>\d+)>|@?(?P<name>[^\s<>@]{1,32})")


class Caller(Setting):
    @property
    def author(self) -> str:
        """The user's nickname, as an entry holds it."""
        return self.command.name[:LONGEST_NAME]

    @property
    def is_moderator(self) -> bool:
        """Only in the ledger's own server, and only over a game in which he has no opponent."""
        command = self.command
        if not self.found or self.is_first_reading:
            return command.moderator
        everyone = self.found.snapshot.participants
        neutral = command.user not in everyone or everyone <= {command.user, REFEREES_ID}
        return command.moderator and command.server == self.found.ledger.server and neutral

    @property
    def is_organiser(self) -> bool:
        """Only while he has had no seat. His powers are over the game, and not over the server."""
        other, user = self.match.other if self.has_game else None, self.command.user
        return bool(other and other.organiser == user) and (
            user not in self.writer.snapshot.participants
        )

    def require_private(self) -> None:
        if not self.command.private:
            raise Refusal("send_in_private")

    def my_seats(self) -> dict[str, Seat]:
        """The user's seats, by side, in a game that may not have begun."""
        self.require_open()
        taken, command = self.match.taken_seats, self.command
        if not (seats := {side: seat for side, seat in taken.items() if seat.user == command.user}):
            raise Refusal("no_seat")
        for seat in seats.values():
            seat.name = self.author
        return seats

    def my_sides(self) -> list[str]:
        """The user's sides in a game under way."""
        self.require_under_way()
        return list(self.my_seats())

    def my_prompt(self) -> Prompt:
        """The question that the user has to answer."""
        if self.is_other_game:
            raise Refusal("no_rules")
        side = self.side_to_play()
        return next(prompt for prompt in self.prompts if prompt.side == side)

    def side_to_play(self) -> str:
        """The user's side, which must be one that is being asked."""
        sides = self.my_sides()
        if not (side := next((side for side in self.match.to_play if side in sides), None)):
            raise Refusal("not_your_turn")
        return side

    def acting_side(self) -> str:
        """The user's side or, if he holds several, the first of them that is to play."""
        self.require_under_way()
        return self._likeliest_side()

    def acting_as(self) -> str:
        """The same, or `ORGANISER`, in a game that may not have begun."""
        self.require_open()
        return ORGANISER if self.is_organiser else self._likeliest_side()

    @property
    def holder(self) -> str:
        """Under what name the user's secrets are kept.

        In a game with no rules it is his seat's, so that they pass with it. Elsewhere it is his id.
        """
        return self._likeliest_side() if self.is_other_game else self.command.user

    def holder_named(self, text: str) -> str:
        return seat_named(self.match, text) if self.is_other_game else self.user_named(text)

    def user_named(self, text: str) -> str:
        # Where ids are numbers, as on Discord, a plain name is nobody's.
        found = _USER.fullmatch(text.strip())
        if not found or (self.command.user.isdecimal() and not found["id"]):
            raise NotUnderstood("mention_players")
        return found["id"] or found["name"]

    def user_of(self, holder: str) -> str | None:
        """None for a seat that is empty."""
        if not self.is_other_game:
            return holder
        namesakes = {f"@{seat}": seat for seat in self.match.seats}
        is_seat = holder in self.match.seats
        return self.match.players.get(holder) if is_seat else namesakes.get(holder, holder)

    def has_say(self, holder: str) -> bool:
        """Whether his secrets need his consent: not so for a seat that is empty or has lapsed."""
        if not self.is_other_game or holder not in self.match.seats:
            return True
        seat = self.match.seats[holder]
        if not seat or seat.given_up:
            return False
        return not seat.is_silent(self.unix_time) or holder in self.writer.excused

    def _likeliest_side(self) -> str:
        sides, other = list(self.my_seats()), self.match.other
        chosen = other.acting_for.get(self.command.user, "") if other else ""
        return next((side for side in (chosen, *self.match.to_play) if side in sides), sides[0])
