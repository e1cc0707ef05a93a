"""An erasure holds: through a crash, through a restore, and in every table of the schema."""

import asyncio
import shutil

import pytest
from simcord.backend.serializers import guild_create_payload
from sqlalchemy import insert, text
from typer.testing import CliRunner

from crazy8.cli.commands import commands
from crazy8.store import erasures, files, schema
from crazy8.store.database import run
from crazy8.ui.handlers.removals import DAY
from tests.host.samples import contents
from tests.room import opened_room

GONE, KEPT = 123456789012345678, 876543210987654321  # A person's id, or a server's.
# Every other table must have a column that erasing a person or a server goes by.
ABOUT_NO_SERVER = {"erasures", "daily_deals", "daily_tickets", "daily_attempts", "preferences"}
ABOUT_NO_PERSON = {
    *("role_rewards", "queues", "corners"),
    *("erasures", "removals", "matches", "places", "rounds", "scopes", "forgotten_results"),
    *("seasons", "servers", "rule_sets", "channels", "channel_rules", "daily_deals"),
    *("daily_tickets", "tournaments"),
}


def row_in(table, number, **given):
    """A row that has the number in each of its columns of numbers."""
    values = {int: number, float: 1.0, bool: False, str: str(number % 1000)}
    small = {c.name: 1 for c in table.c if type(c.type).__name__ == "Integer"}
    row = {c.name: values[c.type.python_type] for c in table.c} | small
    return run(insert(table), **row | {name: given[name] for name in given if name in table.c})


async def tables_with(url, *values):
    found = await contents(url)
    return {name for name, rows in found.items() if any(str(v) in str(rows) for v in values)}


async def forget(room, person):
    return await room.press(person, "Erase my data", await room.command(person, "forget-me"))


async def test_no_table_is_missed_when_a_person_is_erased(room, sqlite_url):
    personal = [t for t in schema.metadata.sorted_tables if t.name not in ABOUT_NO_PERSON]
    for number, user_id in enumerate((room.ann.id, KEPT), 1):
        ids = dict.fromkeys(erasures.PERSON_COLUMNS, user_id)
        await room.database.write(*(row_in(table, number, **ids) for table in personal))
    await room.database.write(row_in(schema.tournaments, 1, shown=None))
    room.expected_errors = 1  # That tournament cannot be read.
    assert await tables_with(sqlite_url, room.ann.id) == {table.name for table in personal}
    assert "keeps your Discord id" in (await forget(room, room.ann)).text
    assert await tables_with(sqlite_url, room.ann.id) == {"bans"}
    assert await tables_with(sqlite_url, KEPT) == {table.name for table in personal}


async def test_an_erasure_that_was_cut_short_is_finished_at_start_up(room, sqlite_url):
    await room.deal(3)
    await room.command(room.ben, "daily")
    await erasures.add(room.database, room.ben.id, 1.0)  # A kill came right after this.
    assert {"seats", "daily_attempts"} <= await tables_with(sqlite_url, room.ben.id)
    await room.restart()
    await room.env.settle()
    assert not await tables_with(sqlite_url, room.ben.id, "Ben")
    assert not await erasures.unfinished(room.database)


async def test_a_failed_erasure_is_finished_before_the_person_plays_again(room, sqlite_url):
    await room.command(room.ann, "daily")
    trigger = "CREATE TRIGGER t BEFORE DELETE ON seats BEGIN SELECT * FROM nowhere; END"
    await room.database.write(run(text(trigger)))
    await room.inside(room.services.timers.close)  # Nothing tries again by itself.
    assert "Your request is noted" in (await forget(room, room.ann)).text
    await room.database.write(run(text("DROP TRIGGER t")))
    await room.seat(2)
    await room.restart()
    await room.env.settle()
    named = await tables_with(sqlite_url, room.ann.id)
    assert "seats" in named
    assert "daily_attempts" not in named


async def restore(copy):
    result = await asyncio.to_thread(CliRunner().invoke, commands, ["restore", str(copy)])
    assert result.exit_code == 0, result.output
    return result.output


@pytest.mark.parametrize("trouble", ["none", "lost", "damaged", "no journal"])
async def test_a_restore_erases_again_and_spares_later_play(
    sqlite_url, tmp_path, monkeypatch, caplog, trouble
):
    path = tmp_path / "crazy8.db"
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CRAZY8_DATABASE_URL", sqlite_url)
    async with opened_room(sqlite_url) as room:
        await room.command(room.ben, "tournament")
        await room.command(room.ben, "daily")
        await room.deal(3)
        before = files.backup(path, tmp_path / "before.db")
        await forget(room, room.ben)
        await room.command(room.ben, "start", private=True)
        after = files.backup(path, tmp_path / "after.db")
    ann, ben = room.ann.id, room.ben.id
    assert str(ben) not in erasures.journal_of(path).read_text()
    if trouble == "lost":
        path.unlink()
    elif trouble == "damaged":
        path.write_text("Ruined. " * 1000)
    elif trouble == "no journal":
        shutil.rmtree(tmp_path / "backups")

    assert "now applied to it: 1." in await restore(before)
    assert not await tables_with(sqlite_url, ben, "Ben")
    assert str(ben).encode() not in path.read_bytes()
    assert "seats" in await tables_with(sqlite_url, ann)
    assert "now applied" not in await restore(after)
    assert "seats" in await tables_with(sqlite_url, ben)
    assert not [record for record in caplog.records if record.levelname == "ERROR"]


def test_a_journal_line_that_was_cut_short_spoils_no_other(tmp_path):
    journal, notes = tmp_path / "journal", [erasures.Note(each, 0.1, "key") for each in "abc"]
    for note in notes[:2]:
        erasures.add_to_journal(journal, [note])
    journal.write_text(journal.read_text()[:-3])
    erasures.add_to_journal(journal, notes[2:])
    assert erasures.in_journal(journal) == {notes[0], notes[2]}


async def test_the_privacy_policy_is_linked_once_it_is_set(sqlite_url):
    url = "https://example.com/privacy"
    async with opened_room(sqlite_url, privacy_url=url) as room:
        for command in "privacy", "forget-me":
            assert url in [
                part.get("url") for part in (await room.command(room.ann, command)).parts
            ]


async def days_pass(room, days):
    await room.restart(down_for=days * DAY)
    await room.env.settle()


async def test_no_table_is_missed_when_a_server_is_erased(database_url, monkeypatch):
    monkeypatch.setattr("crazy8.store.removals.ROWS_AT_ONCE", 2)
    tables = [t for t in schema.metadata.sorted_tables if t.name not in ABOUT_NO_SERVER]
    tables.remove(schema.removals)
    ended = {"messages": None, "shown": None, "time_zone": "UTC", "settled": True}
    ended |= {"earliest_month": "", "rules": "{}"}
    ended["given"] = True  # The note of a role that the bot did not give is dropped at once.
    async with opened_room(database_url) as room:
        for number in GONE, room.guild.id:
            await room.database.write(*(row_in(table, number, **ended) for table in tables))
        await room.database.write(*(row_in(schema.hidden, n, scope=GONE) for n in range(5)))
        await days_pass(room, 200)  # The count begins only now.
        await days_pass(room, 89)
        names = {table.name for table in tables}
        assert await tables_with(database_url, GONE) == names | {"removals"}
        await days_pass(room, 2)
        assert await tables_with(database_url, GONE) == set()
        assert await tables_with(database_url, room.guild.id) == names


async def gateway_says(room, event, **data):
    async def emit():
        room.env.backend.emit(event, {"id": str(room.guild.id), **data})

    await room.inside(emit)


async def test_a_removal_ends_a_match_and_its_data_goes_ninety_days_later(room, sqlite_url):
    await room.deal(2)
    await gateway_says(room, "GUILD_DELETE")
    await room.sleep_machine(89 * DAY)
    assert "matches" in await tables_with(sqlite_url, room.guild.id)
    await room.sleep_machine(DAY + 1)
    assert not await tables_with(sqlite_url, room.guild.id, room.ann.id)


async def test_adding_the_bot_back_keeps_the_data(room, sqlite_url):
    await room.seat(2)
    await gateway_says(room, "GUILD_DELETE")
    await room.sleep_machine(80 * DAY)
    guild = guild_create_payload(room.env.backend, room.env.backend.get_guild(room.guild.id))
    await gateway_says(room, "GUILD_CREATE", **guild)
    await room.sleep_machine(20 * DAY)
    assert "removals" not in await tables_with(sqlite_url, room.guild.id)
    assert "matches" in await tables_with(sqlite_url, room.guild.id)


async def test_an_outage_is_no_removal(room, sqlite_url):
    await room.seat(2)
    await gateway_says(room, "GUILD_DELETE", unavailable=True)
    for _ in range(2):
        await room.sleep_machine(100 * DAY)
    assert room.bot.get_guild(room.guild.id).unavailable
    assert {"matches", "removals"} & await tables_with(sqlite_url, room.guild.id) == {"matches"}


async def test_play_without_the_bot_starts_the_ninety_days_again(room, sqlite_url):
    await room.seat(2)
    await gateway_says(room, "GUILD_DELETE")
    await room.sleep_machine(80 * DAY)
    await room.command(room.ann, "rules")
    await room.sleep_machine(80 * DAY)
    assert "matches" in await tables_with(sqlite_url, room.guild.id)
    await room.sleep_machine(11 * DAY)
    assert not await tables_with(sqlite_url, room.guild.id)
