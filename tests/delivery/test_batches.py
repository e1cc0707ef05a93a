import asyncio

from bot.ui.handlers.batching import Batches


async def went_at_once(batches, channel_id):
    task = asyncio.create_task(batches.join(channel_id))
    await asyncio.sleep(0)
    done = task.done()
    task.cancel()
    return done


async def test_one_channel_alone_never_waits_and_a_second_one_does():
    batches = Batches(5)
    assert [await went_at_once(batches, 1) for _ in range(3)] == [True] * 3
    assert not await went_at_once(batches, 2)
    assert not await went_at_once(batches, 2)  # It must not overtake the press before it.


async def test_a_batch_goes_together_and_in_order():
    batches, order = Batches(0.2), []

    async def press(number):
        await batches.join(number % 3 + 1)
        order.append(number)
        await asyncio.sleep(0)
        return len(order)

    assert await asyncio.gather(*map(press, range(6))) == [1, 6, 6, 6, 6, 6]
    assert order == list(range(6))
