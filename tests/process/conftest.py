import asyncio
import sys
from functools import wraps

import pytest
import pytest_asyncio

from tests.process.venue import opened_venue
from tests.seeds import SEED
from tests.standin.faults import Counters

LONGEST_SECONDS = 240


def pytest_itemcollected(item):
    """Simulated players never give up, so each test has a deadline."""
    if sys.platform == "win32":
        item.add_marker(pytest.mark.skip(reason="needs POSIX signals"))
    test = item.obj

    @wraps(test)
    async def with_deadline(*arguments, **named):
        async with asyncio.timeout(LONGEST_SECONDS):
            await test(*arguments, **named)

    item.obj = with_deadline


@pytest.fixture
async def venue(tmp_path):
    """A process of the test's own."""
    async with opened_venue(tmp_path) as venue:
        yield venue


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def module_venue(tmp_path_factory):
    async with opened_venue(tmp_path_factory.mktemp("bot"), anywhere=True) as venue:
        yield venue


@pytest_asyncio.fixture(loop_scope="module")
async def shared(module_venue, request):
    """One process for the module. Each test plays in servers of its own."""
    await module_venue.bot.reseed(f"{SEED} {request.node.name}")
    module_venue.discord.faults.calm()
    module_venue.discord.counters = Counters()
    yield module_venue
    module_venue.check_manners()
