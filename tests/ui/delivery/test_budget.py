import asyncio
from time import time

from discord import AutoShardedClient, Client, Intents

from crazy8.tables.overload import SAMPLES, Overload
from crazy8.tables.timers import Timers
from crazy8.ui.connectivity import GatewayConnectivity
from crazy8.ui.delivery.budget import THINNED, Budget


async def test_urgent_requests_go_first_and_the_rest_in_the_order_that_they_asked():
    budget, order = Budget(100, Overload(time, 0)), []

    async def ask(name, urgent):
        await budget.wait(urgent=urgent)
        order.append(name)

    began = asyncio.get_running_loop().time()
    edits = [ask(number, urgent=False) for number in range(20)]
    await asyncio.gather(*edits, ask("post", urgent=True))
    assert order.index("post") < 10 and [n for n in order if n != "post"] == list(range(20))
    assert asyncio.get_running_loop().time() - began >= 0.17  # Three may go at once.


async def test_under_overload_only_requests_that_are_not_urgent_are_thinned():
    async def let_through(*, urgent):
        budget = Budget(2, overload)
        waits = [asyncio.create_task(budget.wait(urgent=urgent)) for _ in range(THINNED)]
        await asyncio.sleep(0)
        for wait in waits:
            wait.cancel()
        return sum(ended is None for ended in await asyncio.gather(*waits, return_exceptions=True))

    overload = Overload(time, 0.04)
    assert await let_through(urgent=False) == 3
    for _ in range(SAMPLES):
        overload.note(0.05)
    assert (await let_through(urgent=False), await let_through(urgent=True)) == (1, 3)


def test_processes_divide_the_budget_by_their_share_of_the_shards():
    def share(client, **shards):
        return GatewayConnectivity(client(intents=Intents.none(), **shards), Timers(time), 0).share

    assert share(AutoShardedClient) == share(Client) == 1
    assert share(AutoShardedClient, shard_count=4, shard_ids=[1]) == 1 / 4
    assert share(Client, shard_count=2, shard_id=1) == 1 / 2
