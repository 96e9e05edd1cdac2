"""Keeps count of the time for which the referee was down, which counts against nobody."""

from bot.store.database import Database

BEAT = 300
"""Seconds between the marks that a running referee leaves while any game is timed."""


class Uptime:
    def __init__(self, database: Database, last_beat: int | None, downtime: int) -> None:
        self._database, self._last_beat, self._just_started = database, last_beat, True
        self.downtime = downtime

    @classmethod
    async def load(cls, database: Database) -> "Uptime":
        ((last_beat, downtime),) = await database.rows("SELECT last_beat, downtime FROM uptime")
        return cls(database, last_beat, downtime)

    async def beat(self, now: int) -> int:
        """Note that the referee is running. Gives the seconds by which due times have just moved.

        All the time since the last beat was downtime if the process has started since, or has
        missed a beat. If the system's clock has been set back, due times go back with it, so that
        every player keeps the time that he had left.
        """
        if not self._last_beat:
            await self._write(now, self.downtime)
            return 0
        gap = now - self._last_beat
        if abs(gap) < BEAT and not self._just_started:
            return 0
        was_down = gap > (0 if self._just_started else 2 * BEAT)
        moved = gap if was_down or gap <= -BEAT else 0
        await self._write(now, self.downtime + moved)
        return moved

    async def rest(self) -> None:
        """No game is timed, so no beat is expected and no gap matters."""
        if self._last_beat:
            await self._write(None, self.downtime)
        self._just_started = False

    async def _write(self, last_beat: int | None, downtime: int) -> None:
        async with self._database.transaction() as connection:
            await connection.execute(
                "UPDATE uptime SET last_beat = ?, downtime = ?", (last_beat, downtime)
            )
        self._last_beat, self.downtime, self._just_started = last_beat, downtime, False
