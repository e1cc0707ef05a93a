import asyncio
import logging
import time
from itertools import count, groupby

import pytest

from crazy8.tables.overload import (
    AT_ONCE,
    FEW_REQUESTS,
    RUSH,
    SAMPLE_SECONDS,
    SAMPLES,
    Overload,
    Shed,
)
from crazy8.tables.thinking import Thinker


class Loop:
    """An event loop whose lag the test chooses."""

    def __init__(self):
        self.time = 1000
        self.overload = Overload(lambda: self.time, 0.04)

    def lag(self, lag, seconds):
        levels = []
        for _ in range(round(seconds / (lag + SAMPLE_SECONDS))):
            self.time += lag + SAMPLE_SECONDS
            self.overload.note(lag)
            levels.append(self.overload.level)
        return [level for level, _ in groupby(levels)]


def test_it_gives_way_in_order_and_recovers_in_reverse_with_one_line_at_each_end(caplog):
    caplog.set_level(logging.INFO)
    loop = Loop()
    assert [loop.lag(lag, 3)[-1] for lag in (0.03, 0.05, 0.1, 0.2)] == list(Shed)
    assert loop.overload.turns_away()
    loop.lag(0, 5), loop.lag(0.2, 3)
    assert loop.lag(0, 25) == list(reversed(Shed))
    started, ended = caplog.messages
    assert "Overloaded" in started and ended.endswith("New tables refused: 1")
    assert loop.overload.episodes == 1 and not loop.overload.turns_away()


def test_one_long_pause_sheds_nothing_and_its_time_is_given_back():
    loop = Loop()
    assert loop.lag(0, 1) + loop.lag(4.95, 5) + loop.lag(0.15, 0.2) == [Shed.NOTHING] * 3
    lost = [loop.overload.lost_since(then) for then in (0, 1004, 1006.1)]
    assert lost == pytest.approx([5, 2, 0])


@pytest.mark.parametrize(("lag", "lost"), [(0.05, 0), (0.15, 10)])
def test_clocks_get_back_all_the_time_of_a_heavy_overload_and_none_after_it(lag, lost):
    loop = Loop()
    loop.lag(lag, 3)
    began = loop.time
    loop.lag(lag, 10), loop.lag(0, 10)
    assert loop.overload.lost_since(began) == pytest.approx(lost, abs=0.3)


async def test_a_rush_is_turned_away_before_the_next_sample_but_only_if_the_loop_lags():
    def rush(left=RUSH + 1):
        with overload.opening():
            return [overload.turns_away(), *(rush(left - 1) if left > 1 else ())]

    overload = Overload(time.time, 0.04)
    assert not any(rush())
    overload.start()
    time.sleep(0.2)  # noqa: ASYNC251 (This is the lag.)
    assert rush() == [False] * RUSH + [True]
    overload.close()


@pytest.mark.parametrize(("lag", "dropped"), [(0.1, 0), (0.17, 5)])
async def test_presses_are_dropped_only_at_the_last_level_and_cost_no_clock(lag, dropped):
    loop, served = Loop(), asyncio.Event()
    loop.lag(lag, 3)
    began = loop.time

    async def press():
        async with loop.overload.turn() as in_time:
            await served.wait()
        return in_time

    presses = asyncio.gather(*(press() for _ in range(AT_ONCE + 5)))
    await asyncio.sleep(0)
    loop.time += 2
    served.set()
    assert await presses == [True] * (AT_ONCE + 5 - dropped) + [False] * dropped
    assert loop.overload.lost_since(began) == pytest.approx(2 if dropped else 0)


async def test_only_a_search_with_a_deadline_is_cut_short_and_only_one_that_can_wait_waits():
    loop = Loop()
    loop.lag(0.1, 3)
    thinker = Thinker(0, loop.overload)
    assert await thinker.finish(count(), deadline=time.perf_counter() + 5) == 0
    review = asyncio.create_task(thinker.finish(iter("ab"), can_wait=True))
    await asyncio.sleep(0)
    assert await thinker.finish(iter("xyz")) == "z" and not review.done()
    assert await review == "b"


@pytest.mark.parametrize(("requests", "sheds"), [(FEW_REQUESTS - 1, False), (FEW_REQUESTS, True)])
async def test_a_hosts_own_slow_code_sheds_nothing_while_few_people_play(requests, sheds):
    overload = Overload(time.time, 0.001)
    for _ in range(SAMPLES):
        overload.note(0.2, in_demand=False)
    for _ in range(requests):
        overload.count_request()
    overload.start()
    await asyncio.sleep(1.5 * SAMPLE_SECONDS)
    overload.close()
    assert overload.turns_away() == sheds
    assert overload.lost_since(0) > 0
