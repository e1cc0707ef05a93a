import subprocess
import sys

from tests.standin.process import ROOT

# The collector's settings are the whole process's, so this runs in one of its own.
PROGRAM = """
import asyncio, sys, weakref
from bot.host import collector

class Cycle:
    def __init__(self):
        self.me = self

async def main():
    collector.EVERY_SECONDS = collector.SWEEP_SECONDS = 0
    cycle = Cycle()
    alive, task = weakref.ref(cycle), asyncio.create_task(collector.collect_in_steps())
    await asyncio.sleep(0)
    del cycle
    for more in (0, sys.getallocatedblocks()):
        held = [object() for _ in range(more)]
        for _ in range(5):
            await asyncio.sleep(0)
        print(alive() is None)

asyncio.run(main())
"""


def test_a_frozen_cycle_is_swept_only_once_memory_has_grown():
    printed = subprocess.check_output([sys.executable, "-c", PROGRAM], cwd=ROOT, text=True)
    assert printed.split() == ["False", "True"]
