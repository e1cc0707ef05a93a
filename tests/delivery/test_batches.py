import asyncio
import time

from bot.ui.handlers.batching import Batches


async def went_at_once(batches, channel_id):
    task = asyncio.create_task(batches.join(channel_id))
    await asyncio.wait([task], timeout=0.05)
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


async def test_a_press_does_not_overtake_a_batch_that_is_waking_up():
    batches, order = Batches(0.05), []

    async def press(name, channel_id):
        await batches.join(channel_id)
        order.append(name)

    await press("elsewhere", 1)
    presses = [asyncio.create_task(press("first", 2))]
    await asyncio.sleep(0)
    # Both timers are overdue on the same pass of the loop, and this one is the earlier.
    asyncio.get_running_loop().call_later(
        0, lambda: presses.append(asyncio.create_task(press("second", 2)))
    )
    time.sleep(0.06)  # noqa: ASYNC251
    await presses[0]
    await presses[1]
    assert order == ["elsewhere", "first", "second"]
