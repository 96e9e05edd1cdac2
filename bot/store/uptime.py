"""Keeps count of the time for which the referee was down, which counts against nobody."""

from bot.store.database import Database

BEAT = 300
"""Seconds between the marks that a running referee leaves while any clock runs."""


class Uptime:
    def __init__(self, database: Database, last_beat: int | None, downtime: int) -> None:
        self._database, self._last_beat, self._just_started = database, last_beat, True
        self.downtime = downtime

    @classmethod
    async def load(cls, database: Database) -> "Uptime":
        ((last_beat, downtime),) = await database.rows("SELECT last_beat, downtime FROM uptime")
        return cls(database, last_beat, downtime)

    async def beat(self, now: int) -> None:
        """All since the last beat was downtime if the process has started since, or missed one."""
        gap = now - self._last_beat if self._last_beat else None
        if gap is not None and gap < BEAT and not self._just_started:
            return
        lost = gap if gap and gap > 0 and (self._just_started or gap > 2 * BEAT) else 0
        await self._write(now, self.downtime + lost)

    async def rest(self) -> None:
        """No clock is running, so no beat is expected and no gap matters."""
        if self._last_beat:
            await self._write(None, self.downtime)
        self._just_started = False

    async def _write(self, last_beat: int | None, downtime: int) -> None:
        async with self._database.transaction() as connection:
            await connection.execute(
                "UPDATE uptime SET last_beat = ?, downtime = ?", (last_beat, downtime)
            )
        self._last_beat, self.downtime, self._just_started = last_beat, downtime, False
