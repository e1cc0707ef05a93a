"""A database that fails in mid-match: the player is told, nothing is half done, play resumes."""

import sqlite3
import subprocess
from contextlib import closing, suppress

import pytest

from tests.process.relay import Relay
from tests.process.venue import answers, eventually, opened_venue, told
from tests.standin.ledger import shown_as_made

resource = pytest.importorskip("resource")

CANNOT_SAVE = "can't save"


async def a_move_is_refused(venue, party):
    before, player, panel = await venue.on_turn(party)
    await answers(tap := venue.discord.click(player, panel, "Draw"))
    await eventually(lambda: told(party.channel, player, CANNOT_SAVE))
    assert not shown_as_made(tap)
    assert await venue.stored(party) == before
    return player, panel


async def play_resumes(venue, party, player, panel):
    """From the very button that was refused."""
    before = await venue.stored(party)
    await answers(venue.discord.click(player, panel, "Draw"))
    await eventually(lambda: party.panel(player).edits > panel.edits)
    assert (await venue.caught_up(party)).decision == before.decision + 1
    await venue.finish(party)


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    try:
        mount = ["mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", disk]
        subprocess.run(mount, check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("needs the right to mount a tmpfs")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


async def test_a_full_disk(tmp_path, small_disk):
    async with opened_venue(tmp_path, database_url=f"sqlite:///{small_disk}/crazy8.db") as venue:
        party = await venue.midway()
        filler = small_disk / "filler"
        with suppress(OSError):
            filler.write_bytes(bytes(8 << 20))
        refused = await a_move_is_refused(venue, party)
        assert "disk is full" in venue.bot.output
        filler.unlink()
        await play_resumes(venue, party, *refused)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's prlimit")
async def test_a_file_that_may_not_grow(venue, tmp_path):
    party = await venue.midway()
    soft, hard = resource.prlimit(venue.bot.pid, resource.RLIMIT_FSIZE)
    size = (tmp_path / "crazy8.db-wal").stat().st_size
    resource.prlimit(venue.bot.pid, resource.RLIMIT_FSIZE, (size + 100, hard))  # Cuts a page short.
    refused = await a_move_is_refused(venue, party)
    resource.prlimit(venue.bot.pid, resource.RLIMIT_FSIZE, (soft, hard))
    await play_resumes(venue, party, *refused)


async def test_a_locked_database(venue, tmp_path):
    party = await venue.midway()
    with closing(sqlite3.connect(tmp_path / "crazy8.db")) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        refused = await a_move_is_refused(venue, party)
    await play_resumes(venue, party, *refused)


async def test_a_database_that_goes_away_and_returns(tmp_path, postgres_url):
    async with (
        Relay(postgres_url) as relay,
        opened_venue(tmp_path, database_url=relay.url, url=postgres_url) as venue,
    ):
        party, doomed = await venue.midway(), await venue.deal()
        relay.cut()
        venue.discord.delete_channel(doomed.channel)
        refused = await a_move_is_refused(venue, party)
        relay.mend()
        await play_resumes(venue, party, *refused)
        await venue.ended(doomed)


async def test_a_move_whose_commit_went_unanswered_is_not_made_again(tmp_path, postgres_url):
    async with (
        Relay(postgres_url) as relay,
        opened_venue(tmp_path, database_url=relay.url, url=postgres_url) as venue,
    ):
        party = await venue.midway()
        before, player, panel = await venue.on_turn(party)
        relay.cut_after(b"COMMIT")
        await answers(venue.discord.click(player, panel, "Draw"))
        await eventually(lambda: told(party.channel, player, CANNOT_SAVE))
        relay.mend()

        await answers(venue.discord.click(player, panel, "Draw"))
        await eventually(lambda: party.panel(player).edits > panel.edits)
        assert (await venue.caught_up(party)).decision == before.decision + 1
        await venue.finish(party)
