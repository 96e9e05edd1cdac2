import pytest


@pytest.fixture
async def duel(club):
    """Ann opened it, and plays the Central Powers. Bob plays the Allies."""
    await club.must("ann", "new other Paths of Glory: Central Powers, Allies")
    await club.must("ann", "join central powers")
    await club.must("bob", "join allies")
    return club


@pytest.fixture
async def table(club):
    """Ann is England, Bob France and Cat the USSR. Gil is the organiser, and has no seat."""
    await club.must("gil", "new other Concert: England, France, USSR")
    for user, seat in (("ann", "England"), ("bob", "France"), ("cat", "USSR")):
        await club.must(user, f"join {seat}")
    return club
