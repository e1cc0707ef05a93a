"""Several shards in one process, and several processes on one PostgreSQL database."""

import asyncio

from tests.process.venue import eventually, opened_venue
from tests.standin import SeededBot


def colleague(venue, **settings):
    env = {name: value for name, value in venue.bot.env.items() if name.startswith("CRAZY8_")}
    return SeededBot(venue.discord, venue.bot.folder, env=env | settings)


async def test_one_process_takes_as_many_shards_as_discord_asks_for(tmp_path):
    async with opened_venue(tmp_path, shards=2) as venue:
        parties = [await venue.deal(), await venue.deal()]
        sessions = venue.discord.gateway.connected()
        served = {s.shard for s in sessions for party in parties if s.serves(party.channel.guild)}
        assert served == {0, 1}
        await asyncio.gather(*map(venue.finish, parties))


async def test_two_processes_each_run_their_own_servers(tmp_path, postgres_url):
    settings = {"database_url": postgres_url, "shard_count": 2, "shard_ids": 0, "turn_seconds": 2}
    async with opened_venue(tmp_path, start=False, **settings) as venue:
        first, second = venue.bot, colleague(venue, CRAZY8_SHARD_IDS="1")
        try:
            await asyncio.gather(first.start(), second.start())
            assert (first.output + second.output).count("Migrated") == 1
            ours, theirs = [await venue.deal(patience=1) for _ in range(2)]
            second.kill()
            await first.restart()  # So that it finds both matches in the database.

            left, screen = await venue.stored(theirs), theirs.table().payload
            decision = (await venue.stored(ours)).decision

            async def clock_ran():
                return (await venue.stored(ours)).decision > decision

            await eventually(clock_ran)
            assert await venue.stored(theirs) == left
            assert theirs.table().payload is screen

            await venue.finish(ours, clock=True)
            await second.restart()
            await venue.finish(theirs, clock=True)
            venue.check_manners(second)
        finally:
            await second.__aexit__()


async def test_two_processes_that_overlap_never_make_a_move_twice(tmp_path, postgres_url):
    async with opened_venue(tmp_path, database_url=postgres_url) as venue:
        ending, lasting = await venue.deal(patience=1), await venue.midway(patience=1)
        async with colleague(venue) as new:
            await venue.finish(ending)
            await lasting.play(taps=2)
            assert venue.discord.counters.refusals[40060]  # Both were answering.
            assert await venue.bot.stop() == 0
            await venue.finish(lasting)
            venue.check_manners(new)
