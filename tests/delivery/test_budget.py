import asyncio

from bot.host.settings import Settings
from bot.ui.delivery.budget import Budget


async def test_urgent_requests_go_first_and_the_rest_in_the_order_that_they_asked():
    budget, order = Budget(100), []

    async def ask(name, urgent):
        await budget.wait(urgent=urgent)
        order.append(name)

    began = asyncio.get_running_loop().time()
    edits = [ask(number, urgent=False) for number in range(20)]
    await asyncio.gather(*edits, ask("post", urgent=True))
    assert order.index("post") < 10 and [n for n in order if n != "post"] == list(range(20))
    assert asyncio.get_running_loop().time() - began >= 0.16  # Four may go at once.


def test_processes_divide_the_budget_by_their_share_of_the_shards():
    assert Settings(_env_file=None).own_channel_rate == 40
    assert Settings(_env_file=None, shard_count=4, shard_ids=[1]).own_channel_rate == 10
