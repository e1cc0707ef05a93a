"""Who may play, and where: bans and a server's choice of channels."""

from pathlib import Path

import pytest
from simcord import ChannelHandle
from sqlalchemy import event

from crazy8 import servers
from crazy8.servers import bans
from crazy8.store import people
from tests.managing import Manager

BANNED = "banned you"


@pytest.fixture
def boss(room):
    return Manager(room)


def thread_of(room, channel):
    thread = room.env.backend.create_thread(channel.id, "side table", room.ann.id)
    return ChannelHandle(room.env, room.guild, thread)


async def keep_to(boss, *channels):
    await boss.open("channels")
    return await boss.choose("Choose channels", *channels)


async def test_play_is_kept_to_the_chosen_channels_and_their_threads(room, boss):
    general, games = room.channel, room.guild.create_text_channel("games")
    assert f"only in <#{games.id}>" in (await keep_to(boss, games)).text
    assert boss.menu("Choose channels")["default_values"] == [{"id": games.id, "type": "channel"}]
    await room.restart()

    for channel in (general, thread_of(room, general)):
        room.channel = channel
        refusal = await room.command(room.ann, "start")
        assert refusal.private and f"Play in <#{games.id}>" in refusal.text and not room.lobby()
        assert "How to play" in (await room.command(room.ann, "rules")).text
    for channel in (games, thread_of(room, games)):
        room.channel = channel
        await room.command(room.ann, "start")
        assert room.lobby()

    room.channel = general
    assert "every channel" in (await boss.choose("Choose channels")).text
    await room.command(room.ann, "start")
    assert room.lobby()


async def test_a_match_in_a_channel_that_is_closed_plays_out_but_takes_nobody_new(room, boss):
    players = await room.deal(2)
    while not room.held().paused:
        await room.env.advance_time(130)
    await keep_to(boss, room.guild.create_text_channel("games"))
    assert "Play in" in (await room.press(room.cal, "Join", room.table())).text
    for player in players:
        await room.command(player, "hand")
    assert [player.present for player in room.held().players] == [True, True]
    await room.rig("KH", "QS 5S", top="7H", stock="3D", totals=(0, 99))
    await room.press(room.ann, "K♥")
    assert "Play in" in (await room.press(room.ann, "Rematch")).text and not room.lobby()


async def test_deleting_the_chosen_channels_does_not_open_the_others(room, boss):
    games, spare = (room.guild.create_text_channel(name) for name in ("games", "spare"))
    await keep_to(boss, games, spare)
    room.env.backend.delete_channel(games.id)
    assert (await room.command(room.ann, "start")).text.endswith(f"Play in <#{spare.id}>.")
    room.env.backend.delete_channel(spare.id)
    assert "Ask a manager" in (await room.command(room.ann, "start")).text
    assert "Nobody can play" in (await boss.open("channels")).text
    assert not boss.menu("Choose channels").get("default_values")
    await boss.press("Allow every channel")
    await room.command(room.ann, "start")
    assert room.lobby()


async def test_a_ban_is_confirmed_and_empties_their_seats_in_this_server_alone(room, boss):
    home, elsewhere = room.channel, room.env.create_guild()
    room.channel = away = elsewhere.create_text_channel("cards")
    ben_elsewhere = elsewhere.add_member(room.ben.user)
    await room.command(ben_elsewhere, "start")
    foreign = room.held().id
    room.channel = room.guild.create_text_channel("second")
    await room.seat(2)
    lobby, room.channel = room.held().id, home
    await room.deal(3)

    await boss.open("bans")
    await boss.choose("Ban someone", room.ben)
    assert "Nobody is banned" in (await boss.press("Back")).text
    assert room.held().player(room.ben.id).present
    assert "Ben is banned" in (await boss.ban(room.ben)).text

    assert room.held().player(room.ben.id).left and not room.held().ending
    assert not (await room.services.tables.find(lobby)).player(room.ben.id)
    assert (await room.services.tables.find(foreign)).player(room.ben.id).present
    room.channel = away
    await room.command(ben_elsewhere, "leave")
    await room.command(ben_elsewhere, "start")
    assert room.held().id != foreign


async def test_someone_banned_finds_no_way_to_a_seat_until_it_is_lifted(room, boss):
    async def refused(answering):
        before, answer = room.held(), await answering
        return answer.private and BANNED in answer.text and room.held() is before

    await room.seat(1)
    await room.env.advance_time(700)
    offer = await room.command(room.ben, "start")
    await boss.ban(room.ben)
    await room.restart()
    await room.command(room.ann, "hand")
    assert await refused(room.press(room.ben, "Replace", offer))
    assert await refused(room.press(room.ben, "Join", room.lobby()))
    await room.command(room.ann, "leave")
    assert await refused(room.command(room.ben, "start", computers=1))
    await room.command(room.ann, "start", computers=1, rules="quick")
    await room.play_out([room.ann])
    assert await refused(room.press(room.ben, "Rematch"))

    assert "Ben may play again" in (await boss.choose("Lift a ban", str(room.ben.id))).text
    await room.press(room.ben, "Rematch")
    assert room.held().player(room.ben.id).present


async def test_someone_banned_cannot_come_back(room, boss):
    await room.deal(3)
    while not room.held().paused:
        await room.env.advance_time(130)
    await boss.ban(room.ben)
    # This is how Cal stands if the bot died between saving a ban and emptying the seats.
    await room.database.write(bans.add(room.guild.id, bans.Ban(room.cal.id, "Cal", 0)))
    assert BANNED in (await room.press(room.ben, "Join", room.table())).text
    await room.command(room.ben, "hand")
    assert BANNED in (await room.command(room.cal, "hand")).text
    assert room.held().paused

    await boss.ban(room.cal)
    assert room.held().player(room.cal.id).left


async def test_a_move_reads_nothing_from_the_database(room, boss):
    await boss.ban(room.cal)
    await keep_to(boss, room.channel)
    reads = []

    @event.listens_for(room.database.engine, "before_cursor_execute")
    def note(connection, cursor, statement, *_):
        reads.extend([statement] * statement.startswith("SELECT"))

    players = await room.deal(2)
    assert any("bans" in statement for statement in reads)
    await room.rig("KH 2H 3H", "QH 5H 6H", top="7H", stock="3D")
    reads.clear()
    for player, card in zip(players, ("K♥", "Q♥"), strict=True):
        await room.press(player, card)
    assert room.held().match.round.discard[-1] == "QH" and reads == []


async def test_bans_page_and_can_be_lifted_for_a_member_who_has_gone(room, boss):
    await boss.ban(room.ann)
    later = (bans.Ban(number, f"Troll {number}", 2e9) for number in range(1, 11))
    await room.database.write(*(bans.add(room.guild.id, ban) for ban in later))
    room.guild.remove_member(room.ann)
    other = Manager(room, "Chief")
    for manager in (boss, other):
        assert "Ann" not in (await manager.open("bans")).text
        assert "Ann" in (await manager.press("Next")).text
    assert "Ann may play again" in (await boss.choose("Lift a ban", str(room.ann.id))).text
    assert "already been lifted" in (await other.choose("Lift a ban", str(room.ann.id))).text
    assert await bans.count(room.database, room.guild.id) == 10


async def test_a_bot_is_not_banned(room, boss):
    robot = room.guild.add_member(room.env.create_user("Robot", bot=True))
    await boss.open("bans")
    page = await boss.choose("Ban someone", robot)
    assert "bots don't play" in page.text and "Ban" not in page.labels


async def test_a_nickname_stays_whole_and_stays_text(room, boss):
    nick = "a:b#c <@1> **x** @everyone ||y||"
    troll = room.guild.add_member(room.env.create_user("troll"), nick=nick)
    pages = [await boss.ban(troll), await boss.open("audit")]
    assert (await bans.find(room.database, room.guild.id, troll.id)).name == nick
    assert all("<@1>" not in page.markup and "**x**" not in page.markup for page in pages)


async def test_forgetting_keeps_only_the_id_of_a_ban_and_only_while_it_lasts(room, boss):
    gone, chief = room.member("Zebedee"), Manager(room, "Quentin")
    await chief.ban(gone)

    def traces(person):
        data = b"".join(
            p.read_bytes() for p in Path(room.database.url.database).parent.rglob("*.db*")
        )
        forms = person.name.encode(), str(person.id).encode(), person.id.to_bytes(8)
        return [form for form in forms if form in data]

    async def forget(person):
        return await room.press(person, "Erase my data", await room.command(person, "forget-me"))

    assert len(traces(gone)) == len(traces(chief.person)) == 2
    assert "your Discord id" not in (await forget(chief.person)).text
    assert "your Discord id" in (await forget(gone)).text
    assert traces(chief.person) == [] and traces(gone) == [gone.id.to_bytes(8)]
    assert BANNED in (await room.command(gone, "start")).text
    assert "Someone banned Someone." in (await boss.open("audit")).text

    await boss.open("bans")
    assert boss.menu("Lift a ban")["options"][0]["description"] == f"Id {gone.id}"
    await boss.choose("Lift a ban", str(gone.id))
    await forget(room.ann)  # It empties the write-ahead log.
    assert traces(gone) == []


async def test_bans_and_channels_are_stored_for_each_server(database):
    big, ban = 2**62, bans.Ban(2**62 + 1, "Zoë", 5.0)
    await database.write(bans.add(big, ban), bans.add(2, ban), *servers.keep_play_to(2, [9]))
    await database.write(*servers.keep_play_to(big, [big, 3]), bans.lift(2, ban.user_id))
    await people.erase(database, ban.user_id, bans.forget(ban.user_id))
    assert await bans.newest(database, big, 0, 5) == [ban._replace(name="")]
    assert [await bans.count(database, guild) for guild in (big, 2)] == [1, 0]
    assert [await servers.play_channels(database, guild) for guild in (big, 2)] == [[3, big], [9]]
    assert await people.open_matches_of(database, ban.user_id, big) == []
