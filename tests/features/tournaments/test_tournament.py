"""Tournaments as their organisers, entrants and onlookers meet them."""

import csv
import re
from contextlib import contextmanager

import discord
import pytest
from sqlalchemy import select, update

from crazy8 import servers
from crazy8.features.standings import results
from crazy8.features.tournaments import queries as store
from crazy8.features.tournaments import saved
from crazy8.store.schema import matches, metadata, tournaments
from crazy8.tables.table import Ending
from engine import GAMES, Rules
from tests.managing import Manager
from tests.room import Seen, opened_room


class Hall:
    """A room in which Lou organises a tournament."""

    def __init__(self, room):
        self.room, self.env, self.home = room, room.env, room.channel
        self.organiser = room.people[-1]

    @contextmanager
    def at(self, channel):
        self.room.channel = channel
        try:
            yield
        finally:
            self.room.channel = self.home

    @property
    def message(self):
        # Discord adds a line of its own for each thread.
        (only,) = (seen for seen in self.room.public() if seen.components)
        return only

    async def state(self):
        [(newest,)] = await self.room.database.read(
            select(tournaments.c.id).order_by(tournaments.c.id.desc()).limit(1)
        )
        return saved.load(await store.by_id(self.room.database, newest))

    async def table(self, index=0, stage=-1):
        group = (await self.state()).stages[stage].groups[index]
        return await self.room.services.tables.find(group.table_id)

    async def press(self, person, label):
        """On the public message."""
        await self.env.advance_time(0.5)
        return await self.room.press(person, label, self.message)

    async def open(self, people=4, **options):
        await self.room.command(self.organiser, "tournament", **{"rules": "quick"} | options)
        self.people = self.room.people[:people] if isinstance(people, int) else people
        for person in self.people:
            await self.press(person, "Enter")

    async def begin(self, people=4, **options):
        await self.open(people, **options)
        await self.press(self.organiser, "Begin")

    async def manage(self, *labels, by=None):
        seen = await self.press(by or self.organiser, "Manage")
        for label in labels:
            seen = await self.room.press(by or self.organiser, label, seen)
        return seen

    async def choose(self, placeholder, value, by=None):
        seen = await self.manage(by=by)
        menu = next(part for part in seen.parts if part.get("placeholder") == placeholder)
        await (by or self.organiser).select(seen.message, [value], custom_id=menu["custom_id"])
        return Seen(self.env, self.env.backend.get_message(self.home.id, seen.id))

    async def withdraw(self, person):
        asked = await self.room.press(person, "Withdraw", await self.press(person, "Standings"))
        return await self.room.press(person, "Yes, withdraw", asked)

    async def seated(self, index=0):
        table = await self.table(index)
        return [person for person in self.people if table.player(person.id)]

    async def play(self, index=0, without=()):
        players = [person for person in await self.seated(index) if person not in without]
        with self.at(self.home.threads[index]):
            table_id = self.room.held().id
            for person in players:
                await self.room.press(person, "My hand")
            await self.room.play_until(
                players, lambda: self.room.services.tables.peek(table_id).ending
            )


@pytest.fixture
def hall(room):
    return Hall(room)


async def test_a_small_one_runs_itself_from_sign_up_to_results(database_url):
    async with opened_room(database_url) as room:
        hall = Hall(room)
        twins = [room.member(name) for name in ("=1+1 @everyone", "Ann")]
        await hall.begin([room.ann, room.ben, *twins], stages=1)
        assert "stage 1 of 1" in hall.message.text
        assert sorted(room.pinged()) == sorted(person.id for person in hall.people)
        (thread,) = room.channel.threads
        with hall.at(thread):
            assert ["stage 1 of 1" in seen.text for seen in room.public()] == [True, True]
        assert f"/{thread.id})" in hall.message.text
        way = await hall.press(room.ann, "My table")
        assert way.buttons[0]["url"].endswith(f"/{thread.id}")

        await hall.play()
        assert "Tournament final" in hall.message.text
        with hall.at(thread):
            assert "stage 1 of 1" in room.find(room.ann, "Record").text
            assert "Tournament final" in room.table().text
        await room.restart()
        await hall.play()
        final = await hall.table()
        assert len(room.channel.threads) == 1 and hall.message.id == room.public()[-1].id
        assert "🥇" in hall.message.text and "@everyone" not in hall.message.text

        file = (await hall.press(room.dee, "Results")).message.attachments[0]
        rows = list(
            csv.DictReader(room.env.backend.cdn.get(file.url).decode("utf-8-sig").splitlines())
        )
        assert {row["name"] for row in rows} == {"Ann", "Ann 2", "Ben", "'=1+1 @everyone"}
        assert {row["tables_missed"] for row in rows} == {"0"}
        assert [int(row["final_place"]) for row in rows] == list(final.places.values())
        assert final.places[final.number_of(int(rows[0]["user_id"].lstrip("'")))] == 1
        assert not await store.unsettled(room.database)
        await room.command(room.ann, "tournament")
        assert "Entered: 0" in room.public()[-1].text
        assert "a turn" in (await room.command(room.ben, "tournament")).text


async def test_only_the_organiser_or_a_manager_runs_it_and_a_manager_is_logged(hall, room):
    await hall.open(5)
    assert "You are entered" in (await room.command(room.ann, "tournament")).text
    for label in ("Begin", "Manage"):
        assert "Only the organiser" in (await hall.press(room.ann, label)).text
    await hall.press(room.ann, "Withdraw")
    assert "Entered: 4 of 128" in hall.message.text and "Ann" not in hall.message.text

    boss = Manager(room)
    await hall.choose("Remove an entrant", room.ben, by=boss.person)
    await room.press(boss.person, "Yes, remove them")
    assert "You were removed" in (await hall.press(room.ben, "Enter")).text
    assert "Begin" not in hall.message.enabled
    assert "It takes 4" in (await hall.manage("Begin")).text

    asked = await hall.manage("Cancel tournament", by=boss.person)
    boss.set_rank(manages=False)
    assert "Only the organiser" in (await room.press(boss.person, "Yes, cancel it", asked)).text
    boss.set_rank(manages=True)
    await room.press(boss.person, "Yes, cancel it", asked)
    assert "cancelled" in hall.message.text and not hall.message.labels
    log = (await boss.open("audit")).text
    assert "Boss removed Ben from a tournament" in log and "Boss cancelled the tournament" in log


async def test_bans_channels_fixed_rules_and_the_right_to_make_threads_apply(hall, room):
    boss = Manager(room)
    no_threads = {room.cal: discord.PermissionOverwrite(create_public_threads=False)}
    with hall.at(room.guild.create_text_channel("other", overwrites=no_threads)):
        assert "Create Public Threads" in (await room.command(room.cal, "tournament")).text
        await boss.open("channels")
        (menu,) = (part for part in boss.page.parts if part["type"] == 8)
        await boss.choose(menu["placeholder"], hall.home)
        assert str(hall.home.id) in (await room.command(room.ann, "tournament")).text
        assert not room.public()
    await boss.open("hosts")
    await boss.press("Fix for every table")
    await hall.open(5)
    assert "To 100 points" in hall.message.text
    await boss.ban(room.ann)
    assert "Entered: 4 of" in hall.message.text
    assert "banned" in (await hall.press(room.ann, "Enter")).text


@pytest.mark.parametrize(("people", "then"), [(4, "stage 1 of 3"), (3, "too few people")])
async def test_it_begins_at_its_set_time_across_a_restart_or_lapses(hall, room, people, then):
    await hall.open(people)
    panel = await hall.choose("Set a time to begin", "3600")
    at = (await hall.state()).begins_at
    await room.press(hall.organiser, "15 min later", panel)
    assert at % 900 == 0 and f"<t:{at + 900:.0f}:f>" in hall.message.text
    await room.restart()
    await room.env.advance_time(at + 880 - room.env.now().timestamp())
    assert "sign-up" in hall.message.text
    await room.env.advance_time(30)
    assert then in hall.message.text


async def test_a_sign_up_that_nobody_begins_frees_its_channel(hall, room):
    await hall.open()
    await room.env.advance_time(14 * 86400)
    assert "is off" in hall.message.text


async def test_nobody_joins_or_votes_at_a_table_and_a_cancelled_one_is_a_draw(hall, room):
    await hall.begin()
    with hall.at(room.channel.threads[0]):
        assert "Join" not in room.table().labels
        watching = await room.press(room.people[5], "My hand")
        assert "watch" in watching.text and "Join" not in watching.labels
        assert "no votes" in (await room.command(room.ann, "stop")).text
        assert "no votes" in (await room.command(room.ann, "kick", player=room.ben)).text
        assert "Stop" not in (await room.press(room.ann, "More", room.table())).labels
        await room.cancel()
        assert "This match is over." in (told := room.hand(room.ann).text) and "start" not in told
    assert hall.message.text.count("12 pts") == 4 and "stage 2" in hall.message.text


async def test_a_leaver_gets_nothing_sits_out_and_may_come_back(hall, room):
    await hall.begin(5)
    with hall.at(room.channel.threads[0]):
        await room.press(room.ann, "Yes, leave", await room.command(room.ann, "leave"))
    await hall.withdraw(room.ben)
    await hall.play(without=[room.ann, room.ben])
    assert (
        "Ann · 0 pts (away)" in hall.message.text and "Ben · 0 pts (withdrew)" in hall.message.text
    )
    assert await hall.seated() == hall.people[2:]

    await room.press(room.ann, "Enter", await hall.press(room.ann, "My table"))
    late = await hall.manage("End this stage")
    await hall.manage("End this stage", "Yes, end it")
    assert await hall.seated() == [room.ann, *hall.people[2:]]
    assert "already ended" in (await room.press(hall.organiser, "Yes, end it", late)).text
    assert not (await hall.table()).ending


async def test_someone_removed_is_put_from_their_table_and_cancelling_closes_it(hall, room):
    await hall.begin(5)
    await hall.choose("Remove an entrant", room.ann)
    await room.press(hall.organiser, "Yes, remove them")
    assert (await hall.table()).is_barred(room.ann.id)
    assert re.search(r"`5` Ann .*removed", (await hall.press(room.ben, "Standings")).text)
    await hall.manage("Cancel tournament", "Yes, cancel it")
    assert (await hall.table()).ending is Ending.STOPPED
    assert not await store.unsettled(room.database)


async def test_an_organiser_cannot_stop_or_change_their_own_match(hall, room):
    lou, refused = hall.organiser, "your own match"
    await hall.open([lou, *room.people[:5]])
    early = await hall.manage("Cancel tournament")
    await hall.press(lou, "Begin")
    own = 0 if lou in await hall.seated(0) else 1
    assert refused in (await room.press(lou, "Yes, cancel it", early)).text
    for label in ("End this stage", "Cancel tournament"):
        assert refused in (await hall.manage(label)).text
    for person in await hall.seated(own):
        await hall.choose("Remove an entrant", person)
        assert refused in room.last(lou).text
    assert (
        "Remove" in (await hall.choose("Remove an entrant", (await hall.seated(1 - own))[0])).text
    )

    await hall.play(own)
    still_playing = re.findall(r"(\w+) · 0 pts \(playing\)", hall.message.text)
    assert sorted(still_playing) == sorted(person.name for person in await hall.seated(1 - own))
    await hall.manage("End this stage", "Yes, end it")
    assert "stage 2" in hall.message.text


@pytest.mark.parametrize("moved", [False, True])
async def test_an_organiser_who_has_left_may_cancel_only_if_leaving_was_free(hall, room, moved):
    await hall.begin([hall.organiser, *room.people[:3]])
    with hall.at(room.channel.threads[0]):
        if moved:
            await room.rig(*["KH 2S"] * 4, top="7H")
        await room.press(hall.organiser, "Yes, leave", await room.command(hall.organiser, "leave"))
    assert ("your own match" in (await hall.manage("Cancel tournament")).text) is moved


async def test_someone_knocked_out_has_nothing_to_withdraw_from(hall, room):
    await hall.begin(5, stages=1)
    before = {person.id: await hall.press(person, "Standings") for person in hall.people}
    await hall.manage("End this stage", "Yes, end it")
    finalists = await hall.seated()
    (out,) = (person for person in hall.people if person not in finalists)
    assert "Withdraw" in (await hall.press(finalists[0], "Standings")).labels
    await room.press(out, "Withdraw", before[out.id])
    page = await hall.press(out, "Standings")
    assert not page.labels and "withdrew" not in page.text


async def test_being_forgotten_does_not_undo_a_removal_at_sign_up(hall, room):
    await hall.open(1)
    await hall.choose("Remove an entrant", room.ann)
    await room.press(hall.organiser, "Yes, remove them")
    done = await room.press(room.ann, "Erase my data", await room.command(room.ann, "forget-me"))
    assert "until its sign-up closes" in done.text
    assert not re.search(f"Ann|{room.ann.id}", saved.dump(await hall.state()).state)
    assert "You were removed" in (await hall.press(room.ann, "Enter")).text
    await hall.manage("Cancel tournament", "Yes, cancel it")
    assert not (await hall.state()).barred


async def test_removing_an_entrant_is_no_forfeit_in_the_servers_standings(hall, room):
    await hall.begin(rules="classic")
    with hall.at(room.channel.threads[0]):
        for person in hall.people:
            await room.press(person, "My hand")
        await room.play_until(hall.people, lambda: room.held().scored)
        ann = room.held().number_of(room.ann.id)
        await room.rig(*["KH 2S"] * 4, top="7H", totals=[0 if n == ann else 90 for n in range(4)])
    boss = Manager(room).person
    await hall.choose("Remove an entrant", room.ann, by=boss)
    await room.press(boss, "Yes, remove them")
    table_id = (await hall.state()).stages[0].groups[0].table_id
    await hall.manage("End this stage", "Yes, end it", by=boss)
    assert (await results.rating_changes(room.database, table_id))[room.ann.id][1] > 0
    assert (await hall.state()).stages[0].groups[0].places[ann] is None


async def test_a_table_that_nobody_came_to_does_not_keep_the_rest_to_the_limit(hall, room):
    await hall.begin(6)
    await hall.play(0)
    came, began = await hall.seated(0), room.env.now().timestamp()
    while len((await hall.state()).stages) == 1:
        await room.env.advance_time(60)
    # Three people miss two turns of two minutes each, and then have two minutes to come back.
    assert room.env.now().timestamp() - began <= 15 * 60
    assert await hall.seated() == came and hall.message.text.count("(away)") == 3


async def begun_with_short_stages(room):
    hall = Hall(room)
    await hall.open()
    await hall.choose("Time for a stage", "900")
    await hall.press(hall.organiser, "Begin")
    return hall


async def test_a_stage_ends_at_its_limit_which_downtime_does_not_use_up(sqlite_url):
    async with opened_room(sqlite_url, turn_seconds=86400) as room:
        hall = await begun_with_short_stages(room)
        await room.env.advance_time(610)
        await room.restart(down_for=7200)
        await room.env.advance_time(270)
        assert not (await hall.table(stage=0)).ending
        await room.env.advance_time(60)
        assert (await hall.table(stage=0)).ending is Ending.STOPPED
        assert "stage 2" in hall.message.text


async def test_forget_me_erases_an_entrant_and_the_organiser_in_mid_tournament(hall, room):
    await hall.begin(5)
    for person in (room.ann, hall.organiser):
        await room.press(person, "Erase my data", await room.command(person, "forget-me"))
    await hall.play(without=[room.ann])
    tables = [await room.database.read(select(table)) for table in metadata.sorted_tables]
    stored = str([tuple(row) for rows in tables for row in rows])
    assert not re.search(rf"Ann|Lou|{room.ann.id}|{hall.organiser.id}", stored)
    assert '"Ben"' in stored and "Someone · 0 pts" in hall.message.text
    assert await hall.seated() == hall.people[1:]


async def test_its_message_comes_back_and_it_ends_with_its_channel(hall, room):
    await hall.begin()
    first = hall.message.id
    await room.member("Mod", manage_messages=True).delete(hall.message.message)
    await room.env.advance_time(1)
    assert hall.message.id != first and "stage 1" in hall.message.text
    room.env.backend.delete_channel(room.channel.id)
    await room.env.settle()
    assert (await hall.table()).ending and not await store.unsettled(room.database)


async def test_a_damaged_table_is_a_draw_and_a_damaged_tournament_is_set_aside(hall, room):
    await hall.begin()
    room.expected_errors = 2

    async def damage(table):
        await room.database.write(lambda db: db.execute(update(table).values(state="{")))
        await room.restart()

    await damage(matches)
    assert hall.message.text.count("12 pts") == 4
    await damage(tournaments)
    assert "is over" in (await hall.press(room.ann, "Standings")).text
    await room.command(room.ann, "tournament")
    assert "Entered: 0" in room.public()[-1].text


async def test_a_long_list_is_paged_and_opens_at_the_readers_own_place(hall, room):
    await hall.open(10)
    own = await hall.press(room.people[9], "Details")
    assert "Ida, Jon" in own.text and "Ann" not in own.text
    assert "Ann, Ben" in (await room.press(room.people[9], "Previous", own)).text


async def test_it_takes_any_game_that_seats_five(hall, room):
    big_hands = next(rules for n in range(5, 14) if (rules := Rules(deal=n)).most_players == 4)
    await servers.set_defaults(room.database, room.guild.id, servers.Defaults(big_hands))
    assert "five at a table" in (await room.command(room.ann, "tournament")).text
    assert "no rules of that name" in (await room.command(room.ann, "tournament", rules="x")).text
    name, game = next(iter(GAMES.items()))
    await hall.begin(5, rules=name)
    assert (await hall.table()).rules == game


async def test_someone_who_is_out_is_not_told_that_withdrawing_loses_their_table(room, hall):
    rules = Rules(play_on=True, scoring="first-out", deal=1)
    await servers.set_defaults(room.database, room.guild.id, servers.Defaults(rules, fixed=True))
    await room.command(hall.organiser, "tournament", stages=1)
    players = hall.people = room.people[:4]
    for person in players:
        await hall.press(person, "Enter")
    await hall.press(hall.organiser, "Begin")
    with hall.at(room.channel.threads[0]):
        for person in players:
            await room.press(person, "My hand")
        await room.play_until(players, lambda: room.held().out)
        (first,) = (person for person in players if room.held().is_out(person.id))
    asked = await room.press(first, "Withdraw", await hall.press(first, "Standings"))
    assert "You keep your points" in asked.text
    await room.press(first, "Yes, withdraw", asked)
    await hall.play(without=[first])
    state = await hall.state()
    (group,) = state.stages[0].groups
    assert group.places[group.entrants.index(state.number_of(first.id))] == 1
