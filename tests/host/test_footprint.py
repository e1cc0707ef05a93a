"""What keeps the standalone bot small. `bench footprint night` measures the result."""

import gc
import os
import re
import subprocess
import sys

import pytest

from crazy8.ui.emoji import DRAWINGS
from tests.standin import BotProcess, Party
from tests.standin.process import CRAZY8
from tests.standin.world import snowflake

SELDOM_NEEDED = {"PIL", "alembic", "babel", "prometheus_client", "pydantic", "rich", "typer"}

COLLECTING = """
import gc, sys
from collections import deque
from crazy8.host.collector import loading_for_good

with loading_for_good():
    pass
states = deque(maxlen=50_000)

def churn(cycles):
    before = gc.get_stats()[2]["collections"]
    for _ in range(600_000):
        states.append(state := [])
        state.extend([state] * cycles)
        garbage = []
        garbage.append(garbage)
    return gc.get_stats()[2]["collections"] - before

churn(False)
blocks = sys.getallocatedblocks()
print(churn(False), churn(True), (sys.getallocatedblocks() - blocks) // 1000)
"""


async def test_a_restart_and_play_load_no_library_that_is_seldom_needed(discord, tmp_path):
    party = Party(discord)
    command = (sys.executable, "-X", "importtime", *CRAZY8[1:])
    for emoji_id, name in enumerate(DRAWINGS, snowflake()):
        discord.emojis[emoji_id] = {"id": str(emoji_id), "name": name}
    async with BotProcess(discord, tmp_path, command=command) as bot:
        await party.deal()
        await bot.restart()
        await party.play(taps=3)
    loaded = set(re.findall(r"^import time:.*\| +([\w.]+)$", bot.output, re.MULTILINE))
    assert "sqlalchemy" in loaded
    assert not loaded & {*SELDOM_NEEDED, "psycopg", "sqlalchemy.orm"}


@pytest.mark.skipif(not gc.get_threshold()[2], reason="This Python collects in increments.")
def test_everything_is_walked_only_when_old_garbage_has_piled_up():
    ran = subprocess.run([sys.executable, "-c", COLLECTING], capture_output=True, check=True)
    while_freed_unaided, with_old_cycles, thousands_more = map(int, ran.stdout.split())
    assert while_freed_unaided == 0 < with_old_cycles
    assert thousands_more < 500  # Uncollected, they would hold 1,200.


def test_old_garbage_is_collected_where_the_allocator_keeps_no_count():
    script = COLLECTING + "print(len(gc.get_objects()))"
    env = os.environ | {"PYTHONMALLOC": "malloc"}
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True, env=env)
    assert int(ran.stdout.split()[-1]) < 300_000  # Uncollected, there would be 600,000.
