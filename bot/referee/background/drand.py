"""Fetches rounds of the beacon. A relay is never trusted: each signature is checked."""

import logging
from collections.abc import Sequence

import msgspec

from bot.dice.ledger import Beacon
from bot.dice.ledger.beacon import CHAIN, is_genuine

log = logging.getLogger(__name__)

RELAYS = (
    "https://api.drand.sh",
    "https://api2.drand.sh",
    "https://api3.drand.sh",
    "https://drand.cloudflare.com",
)


class Drand:
    def __init__(self, relays: Sequence[str], patience: float = 4) -> None:
        """`patience` is how many seconds each relay gets."""
        self._relays, self._patience = relays, patience

    async def fetch(self, round: int) -> Beacon | None:
        """The round, from the first relay that has it."""
        import aiohttp  # It takes longer to import than most commands to run.

        timeout = aiohttp.ClientTimeout(total=self._patience)
        async with aiohttp.ClientSession(timeout=timeout, raise_for_status=True) as session:
            for relay in self._relays:
                try:
                    async with session.get(f"{relay}/{CHAIN}/public/{round}") as response:
                        beacon = msgspec.json.decode(await response.read(), type=Beacon)
                except (aiohttp.ClientError, TimeoutError, ValueError) as error:
                    log.info("%s did not give round %d: %r", relay, round, error)
                    continue
                if beacon.round == round and is_genuine(beacon):
                    return beacon
                log.warning("%s gave a false signature for round %d", relay, round)
        return None
