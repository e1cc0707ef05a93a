"""What can be wrong with a catalogue or a screen, and the fullest screens there are."""

import ast
import re
from dataclasses import replace
from itertools import product
from string import Formatter

from crazy8.features.coach import screens as coach
from crazy8.features.coach.service import Advice, Reviewed
from crazy8.features.daily import screens as daily
from crazy8.features.daily.queries import Attempt
from crazy8.features.daily.queries import Board as DailyBoard
from crazy8.features.daily.queries import Entry as DailyEntry
from crazy8.features.daily.service import Outcome as DailyOutcome
from crazy8.features.play_now import screens as queue_screens
from crazy8.features.play_now.alerts import Subscriber
from crazy8.features.play_now.state import Game, Place, Queue
from crazy8.features.settings.screens import audit, bans, channels, defaults, live, roles, sets
from crazy8.features.standings.history import History, PastMatch, Seat
from crazy8.features.standings.leaderboard import Board, HeadToHead, Sort
from crazy8.features.standings.scopes import Scope
from crazy8.features.standings.screens import (
    boards,
    export,
    history,
    leaderboard,
    seasons,
    stats,
    voiding,
)
from crazy8.features.standings.screens.slots import rating_lines
from crazy8.features.standings.tally import Standing
from crazy8.features.tournaments import stages
from crazy8.features.tournaments.entering import Cost
from crazy8.features.tournaments.screens import private as tournament_pages
from crazy8.features.tournaments.screens import public as tournament_message
from crazy8.features.tournaments.state import MOST, Entrant, Outcome, Status, Tournament
from crazy8.servers import Defaults
from crazy8.servers.audit import Entry, Person
from crazy8.servers.bans import Ban
from crazy8.servers.roles import Choice
from crazy8.servers.rule_sets import RuleSet
from crazy8.tables.commands import Reason
from crazy8.tables.kind import TableKind
from crazy8.tables.news import News, Note
from crazy8.tables.player import Player
from crazy8.tables.table import Ending, Table
from crazy8.ui.components import Attachment, button
from crazy8.ui.delivery.shown import MessageRef
from crazy8.ui.screens import elsewhere, endings, notices, pings
from crazy8.ui.screens import panel as private
from crazy8.ui.screens.pages import Page
from crazy8.ui.screens.paging import Paging
from crazy8.ui.screens.privacy import confirm_forget, erased, policy
from crazy8.ui.screens.public import public as public_screen
from crazy8.ui.screens.refusals import refusal
from crazy8.ui.screens.roles import Obstacle
from crazy8.ui.screens.rules import editor
from crazy8.ui.screens.rules.help import how_to_play
from crazy8.ui.screens.sections import SettingsPage, named
from crazy8.ui.screens.slots import Listed
from crazy8.ui.screens.votes import confirm_cancel
from crazy8.ui.views import editing
from crazy8.ui.wording import BACK, LOCALES, emoji_name
from engine import (
    GAMES,
    PRESETS,
    Action,
    Event,
    Fits,
    Happened,
    Match,
    Move,
    Power,
    Refusal,
    Scored,
    Suit,
)
from engine.cards import DECK, JOKERS
from engine.coach import Mark, Review
from engine.coach import Reason as Why
from engine.computer import Level
from engine.moves import Handed
from tests.room import walk
from tests.slots import REWARDS, SLOTS

MARKS = {"say": 1, "say.plural": 2, "locale_str": 1, "in_game": 2}  # And their strings.
QUOTED = ("Join", "Rules", "Rematch")  # Buttons that sentences name.
CONTEXT = "\x04"  # gettext puts this between an entry's context and its text.
BUTTON, SELECT, THUMBNAIL = 2, 3, 11
BUTTON_LABEL = re.compile(r'button\(\s*say\("([^"{]+)"\)')

ID = 10**18
NAME = "*_~`|>#[]()-@<:." * 2  # Each is escaped, and so takes two characters.
EMOJI = dict.fromkeys([BACK, *map(emoji_name, (*DECK, *JOKERS, *Suit))], ID)
PARTY = replace(PRESETS["party"], target=1000, reshuffle=False)
PACK = (*DECK, *JOKERS) * 2
TENS = tuple(card for card in DECK if card.rank == "10")


def marked(code):
    """The strings in some code. Read without Babel, which may pass over those in an f-string."""
    for call in ast.walk(ast.parse(code)):
        if isinstance(call, ast.Call):
            count = MARKS.get(re.sub(r".*\.say\b", "say", ast.unparse(call.func)), 0)
            if strings := tuple(map(ast.literal_eval, call.args[:count])):
                in_game = ast.unparse(call.func) == "in_game"
                yield (CONTEXT.join(strings),) if in_game else strings


def source_strings():
    files = LOCALES.parent.rglob("*.py")
    return {strings for file in files for strings in marked(file.read_text("utf-8"))}


def catalogue_faults(catalogue, source):
    entries = {_key(entry): entry for entry in catalogue if entry.id}
    faults = [("missing", strings[0]) for strings in source - entries.keys()]
    faults += [("stale", strings[0]) for strings in entries.keys() - source]
    faults += [("stale", english) for english in catalogue.obsolete]
    for (english, *plural), entry in entries.items():
        forms = _forms(entry.string)
        if entry.fuzzy:
            faults.append(("fuzzy", english))
        if not all(map(str.strip, forms)) or (plural and len(forms) != catalogue.num_plurals):
            faults.append(("empty", english))
            continue
        labels = [f"**{catalogue[label].string}**" for label in QUOTED if f"**{label}**" in english]
        for form in forms:
            if _placeholders(form) != _placeholders(english):
                faults.append(("placeholder", english))
            elif _markup(form) != _markup(english):
                faults.append(("markup", english))
            if not all(label in form for label in labels):
                faults.append(("quoted label", english))
    return faults


def _key(entry):
    return (entry.context + CONTEXT + entry.id,) if entry.context else _forms(entry.id)


def _forms(strings):
    return (strings,) if isinstance(strings, str) else tuple(strings)


def _placeholders(words):
    try:
        return {tuple(field) for _, *field in Formatter().parse(words) if field[0] is not None}
    except ValueError:
        return None


def _markup(words):
    return words.count("**"), sorted(re.findall("`[^`]*`?", words))


def length(words):
    """In UTF-16 units, the stricter way to count."""
    return len(words.encode("utf-16-le")) // 2


def too_long(measured):
    return [(what, words) for what, most, words in measured if length(words) > most]


def screen_faults(screen):
    parts = list(walk(editing(screen)["view"].to_components()))
    measured = [("text", 4000, "".join(part.get("content", "") for part in parts))]
    for part in parts:
        if part["type"] == BUTTON:
            measured.append(("button", 80, part["label"]))
        elif part["type"] == THUMBNAIL:
            measured.append(("alt text", 1024, part["description"]))
        elif part["type"] == SELECT:
            measured.append(("placeholder", 150, part["placeholder"]))
            for option, key in product(part["options"], ("label", "description")):
                measured.append(("option", 100, option.get(key, "")))
    return too_long(measured) + ([("components", len(parts))] if len(parts) > 40 else [])


def command_parts(command):
    """A command as it is sent to Discord, then its subcommands, options and choices."""
    yield command
    for part in (*command.get("options", ()), *command.get("choices", ())):
        yield from command_parts(part)


def command_faults(command):
    measured = []
    for part in command_parts(command):
        key = "name" if "value" in part else "description"
        for words in (part[key], *part.get(f"{key}_localizations", {}).values()):
            measured.append(("command", 100, words))
    return too_long(measured)


def modal_faults(modal):
    labels = [part["label"] for part in modal["components"]]
    return too_long(("modal", 45, words) for words in (modal["title"], *labels))


def crowded(cards=PACK[:90], event=Happened.PLAYED, people=10, **position):
    """Ten seats, user 1 on turn with these cards, the others away, and a log full of `event`."""
    players = [
        Player(n + 1, NAME, missed=2 if n else 0, wants_stop=True, dealt=True, wants_out=n % 10)
        for n in range(people)
    ]
    match = Match.start(10, bytes(32), PARTY)
    position = {"turn": 0, "discard": TENS[:1], "suit": TENS[0].suit} | position
    match = match._replace(
        round=match.round._replace(hands=(cards, *match.round.hands[1:]), **position),
        events=(Event(event, 1, TENS, 24, Suit.DIAMONDS, by=2, hands=(Handed(1, 2, 24),)),) * 20,
        carried=dict.fromkeys(range(people), 999),
        previous=Scored(99, match.players, (PACK[:10],) * 10, (1999,) * 10, TENS[0], (97,) * 10),
    )
    return Table(
        id=ID, rules=PARTY, turn_seconds=30, players=tuple(players), match=match, decision=9999
    )


def panel(say, table, user_id, *page, **notice):
    return private.panel(say, SLOTS, table.view(user_id), *page, **notice)


def public(say, table):
    return public_screen(say, SLOTS, table.view())


def table_screens(say):
    full = crowded()
    warning = max((refusal(say, why) for why in (*Reason, *Refusal)), key=len)
    for event, size in product(Happened, (2, 20, 24, 25, 90)):
        table = crowded(PACK[:size], event)
        yield panel(say, table, 1, notice=warning)
        yield public(say, table)
    for news in News:
        table = replace(full, notes=(Note(20, news, 1),) * 20)
        yield from (panel(say, table, 1), public(say, table))
    for position in ({"naming": True}, {"owed": 24}, {"turn": 1}, {"stock": ()}):
        table = crowded(JOKERS[:1], **position)
        yield from (panel(say, table, 1), public(say, table))
    for rank, page in (("8", "name"), ("10", "pick")):
        mates = tuple(card for card in PACK if card.rank == rank)
        table = crowded(tuple(dict.fromkeys(PACK[:60])) + mates[4:])
        yield panel(say, table, 1, Page(page, table.decision, mates[0]))
    paused = replace(full, players=(full.players[1],) * 10)
    lobby = replace(full, match=None, players=(*full.players[:9], Player(None, "Ada", Level.HARD)))
    yield from (public(say, table) for table in (paused, lobby, crowded(people=20)))
    yield from (panel(say, table, user) for table in (full, lobby) for user in (2, 99))
    pages = "more", "log", "rules", "choose", "vote-out"
    alone = replace(
        full, players=(Player(1, NAME, moved_in=1), *[Player(None, "Ada", Level.HARD)] * 9)
    )
    yield panel(say, alone, 1, Page("give-up", 0))
    unvoted = replace(full, locked=True, players=(Player(1, NAME, dealt=True), *full.players[1:]))
    for table, name in product((full, unvoted, lobby), pages):
        yield panel(say, table, 1, Page(name, 0))
    yield panel(say, lobby, 1)
    picking = tuple(replace(player, picked=1) for player in lobby.players)
    in_pairs = replace(lobby, rules=replace(lobby.rules, teams=True), players=picking)
    yield from (public(say, in_pairs), panel(say, in_pairs, 1))
    yield panel(say, full, 1, Page("voted", 0, part="moderator"))
    yield from (ask(say, full.view()) for ask in (confirm_cancel, notices.offer_hosting))
    yield from (
        elsewhere.match_is_on(say, full.view(), user, "c8:r", "c8:t") for user in (1, 2, 99)
    )
    yield elsewhere.my_tables(say, SLOTS, [(full.view(1), ID)] * 12)
    yield elsewhere.private_is_on(say, full.view(), "c8:replace")
    yield elsewhere.forced_private(say, "c8:private")
    yield public(say, replace(lobby, challenged=ID))


def ending_screens(say):
    table = crowded(people=20)
    yield endings.last_round(say, table.view(1))
    # All twenty share the win, and so are named twice.
    players = tuple(replace(player, missed=0) for player in table.players)
    ratings = rating_lines(say, {player.user_id: (1000, -100) for player in players})
    yield endings.standings(
        say,
        SLOTS,
        replace(table, players=players, ending=Ending.STOPPED).view(),
        [table.totals],
        ratings,
    )
    yield endings.standings(
        say, SLOTS, replace(table, ending=Ending.STOPPED).view(), [table.totals], ratings
    )
    yield panel(say, replace(table, ending=Ending.FINISHED), 2)
    yield endings.closed_lobby(say, table.view())


def standings_screens(say):
    entry = Standing(1, NAME, 99999, 99999, 9999999, 99999, 999, 999, 999, provisional=True)
    for rated, sort, asked in product((True, False), Sort, ("all", "month", "2026-09")):
        board = Board(rated, sort, 998, 9999, [entry] * 10, [9999] * 10, (99999, entry))
        yield leaderboard.leaderboard(say, board, leaderboard.Span(asked, "2026-09", rated))
    yield leaderboard.posted(say, board, leaderboard.Span("month", "2026-09"))
    yield leaderboard.past_seasons(say, True, [f"s{n}" for n in range(99)], 1)
    yield stats.stats(say, NAME, {True: entry, False: entry}, HeadToHead(999, 333, 333), [1, 2], ID)
    seats = [Seat(ID + n, NAME, 20, 9999, 99, 999, True, 1000, -100, 5) for n in range(20)]
    match = PastMatch(999999, ID, 2e9, "people", "", "2026-09", None, False, seats)
    past = History(998, 9999, [match] * 5)
    yield from (
        history.history(say, SLOTS, ID, past, True, [button(say("Past daily deals"), "c8:deals")]),
        voiding.matches(say, past, ID, NAME * 3),
    )
    yield from (voiding.confirm(say, match), voiding.recounting(say))
    yield boards.panel(
        say, [Listed(ID + n, NAME, NAME) for n in range(60)], range(ID, ID + 30), NAME * 3
    )
    for by_hand in (True, False):
        scope = Scope(ID, by_hand=by_hand, season=99, trouble="role channel")
        yield seasons.panel(say, scope, ID, 2e9, [NAME * 3] * 2, NAME * 3)
        yield seasons.confirm_end(say, 99 * by_hand)
    yield export.panel(say, [f"s{n}" for n in range(99)], 1)
    yield export.file(say, Attachment("results.csv", b""), 999999)


def other_screens(say):
    yield from standings_screens(say)
    yield how_to_play(say, PARTY, 30, refusal(say, Reason.NOT_HOST))
    yield confirm_forget(say, "https://example.com/")
    yield policy(say, "https://example.com/")
    yield erased(say, True, ())
    yield pings.call(say, crowded().view(), [ID] * 9, 2e9)


def settings_screens(say):
    paging, note, ids = Paging(99, 999, 10), named(say, NAME) * 3, [ID] * 25
    yield defaults.panel(say, Defaults(PARTY), 30)
    yield from (defaults.hosts(say, Defaults(PARTY, fixed=fixed)) for fixed in (True, False))
    table = live.Live(crowded().view(), ID)
    yield live.tables(say, [table] * live.PAGE_SIZE, paging, note)
    yield live.confirm_cancel(say, table, 99)
    yield from (channels.panel(say, chosen) for chosen in (None, [], ids))
    yield bans.banned(say, [Ban(ID, NAME, 2e9)] * bans.PAGE_SIZE, paging, note)
    yield bans.confirm_ban(say, ID, NAME, NAME)
    yield roles.listing(say, REWARDS, {})
    for reward, obstacle in product(REWARDS, Obstacle):
        yield roles.listing(say, REWARDS, {Choice(reward.kind, 99999, ID): obstacle}, note)
        yield roles.one(say, reward, 99999, ID, True, note)
    person = Person(ID, NAME)
    details = {"rules": PARTY.to_dict(), "turn_seconds": 30, "channels": ids, "channel": ID}
    for action in ("rules", "turn_seconds", "channels", "cancel", "ban", "lift"):
        yield audit.log(
            say, SLOTS, [Entry(2e9, person, action, person, details)] * audit.PAGE_SIZE, paging
        )


def tournament_screens(say):
    long_id = 9 * ID
    sign_up = Tournament(
        id=long_id,
        guild_id=long_id,
        channel_id=long_id,
        organiser=Entrant(1, NAME),
        rules=PARTY,
        turn_seconds=30,
        length=9,
        stage_seconds=1800,
        secret=bytes(32),
        opened_at=2e9,
        begins_at=2e9,
        entrants=tuple(Entrant(n + 1, NAME) for n in range(MOST)),
    )
    playing = stages.begin(sign_up, 2e9)
    for index in range(len(playing.stages[0].groups)):
        playing = playing.with_group(index, table_id=ID, places=(1, 2, 3, 4))
    playing = stages.move_on(playing, 2e9)
    for index in range(len(playing.stages[1].groups)):
        playing = playing.with_group(index, table_id=ID)
    playing = replace(
        playing, entrants=tuple(replace(e, status=Status.WITHDRAWN) for e in playing.entrants)
    )
    missing = ("create_public_threads", "send_messages_in_threads")
    absent = playing.with_entrant(0, status=Status.ABSENT)
    yield from (tournament_pages.confirm_withdrawal(say, playing, cost) for cost in Cost)
    for each in (
        sign_up,
        playing,
        absent,
        *(replace(playing, outcome=outcome) for outcome in Outcome),
    ):
        yield tournament_message.message(say, each, {ID: long_id}, missing)
        yield tournament_pages.page(say, each, 1, long_id, 5, manager=True)
        yield tournament_pages.manage(say, each, tournament_message.without_threads(say, missing))
    yield from (tournament_pages.confirm(say, playing, x, 1) for x in ("end", "remove", "cancel"))


def wordiest_rules():
    """As many kinds of special card as are allowed, each doing all that it can."""
    rules = replace(PARTY, mixing=True, after_penalty="play", skip_reply=True, finish="void")
    for key in list(rules.powers):
        rules = rules.with_power(key, None)
    for n, card in enumerate(DECK[: editor.MOST_KINDS - 1]):
        turn = {"penalty": n, "firm": True} if n else {"skips": True}
        power = Power(Fits.ANY, opens=True, reverses=True, cancels=True, doubles=True, **turn)
        rules = rules.with_power(f"red {card.rank}", power).with_value(card.rank, 80 + n)
    return rules


def rules_screens(say):
    wordiest = wordiest_rules()
    kept = [RuleSet(ID + n, n, NAME[:20], "").with_rules(wordiest) for n in range(10)]
    for rules in (wordiest, *GAMES.values()):
        yield how_to_play(say, rules, 30, refusal(say, Reason.NOT_HOST))
        why = editor.objection(say, replace(rules, deal=13), 10)
        lobby = replace(crowded(), match=None, rules=rules)
        for part in (editor.GAME, editor.DETAILS, editor.CARDS, "K", "red 2", "joker"):
            yield panel(say, lobby, 1, Page("choose", 0, part=part, sets=kept), notice=why)
            yield defaults.panel(say, Defaults(rules), 30, part, kept, why)
            yield sets.editing(say, kept[0].with_rules(rules), kept, part, why)
    yield sets.editing(say, kept[0], kept, editor.GAME, None)
    yield sets.listed(say, kept, sets.full(say))
    yield sets.confirm_delete(say, kept[0])
    details = {"name": NAME, "was": NAME, "rules": wordiest.to_dict()}
    for action in ("set-saved", "set-changed", "set-renamed", "set-deleted"):
        entries = [Entry(2e9, Person(ID, NAME), action, None, details)] * audit.PAGE_SIZE
        yield audit.log(say, SLOTS, entries, Paging(99, 999, 10))


def daily_screens(say):
    day = "2026-12-26"
    attempt = Attempt(ID, 1, day, 9999, True, -999, True)
    outcome = DailyOutcome(attempt, 999, (99999, 99999), attempt)
    yield from (daily.result(say, SLOTS, outcome, now) for now in (0, 2e9))
    yield daily.result(say, SLOTS, DailyOutcome(attempt._replace(score=None), None, None, None), 0)
    yield daily.board(say, outcome, DailyBoard([DailyEntry(99999, 1, NAME, -999)] * 11, 99999))
    yield from (daily.shared(say, outcome, NAME), daily.unfinished(say, attempt))
    yield daily.already_seen(say, day)
    kind, rules = TableKind("daily", day, hosted=False), replace(PARTY, rounds=3)
    table = replace(crowded(), kind=kind, rules=rules)
    yield panel(say, table, 1)
    yield from (panel(say, table, 1, Page(name, 0)) for name in ("more", "rules", "give-up"))


def coach_screens(say):
    table = crowded(owed=24)
    tens, view = Move(0, Action.PLAY, TENS * 2), table.view(1).round
    swap, seatings = Move(0, Action.SWAP, target=1), (table.seated,) * 99
    for why in Why:
        mark = Mark(99, view, tens, swap, why, 0.5, 0.01, 0)
        yield panel(
            say,
            table,
            1,
            notice=coach.tip(say, table, Advice(tens, why, Suit.DIAMONDS, True, swap)),
        )
        yield coach.review(
            say, table, Reviewed(ID, Review((mark,) * 3, (0.5,), (1,), 120), True, seatings)
        )
    yield from (
        coach.review(say, table, Reviewed(ID, Review((), (0.5, 1), (1, 1), 1), False, ())),
        coach.waiting(say, 7),
    )
    computers = (Player(None, "Ada", Level.HARD),) * 9
    yield panel(say, replace(table, players=(table.players[0], *computers)), 1, Page("more", 0))


def play_now_screens(say):
    game, table = Game(wordiest_rules()), crowded().view()
    places = [
        Place(user_id=n, name=NAME, since=0, heard=0, message=MessageRef(1)) for n in range(3)
    ]
    for people, now in product((1, 3), (0, 60, 200)):
        queue = Queue(guild_id=ID, places=tuple(places[:people]))
        yield queue_screens.waiting(say, queue, game, places[0], now)
    kept = [RuleSet(ID + n, n, NAME[:20], "").with_rules(game.rules) for n in range(10)]
    yield queue_screens.settings(say, game, kept, ID, fixed=False)
    yield queue_screens.corner(say, game, 999, 9999, [queue_screens.Lobby(table, ID)] * 99)
    yield from (queue_screens.at_a_table(say, table, channel_id) for channel_id in (None, ID))
    yield from (queue_screens.greeting(say, ID), queue_screens.not_waiting(say, lapsed=True))
    yield queue_screens.alerts_are(say, on=True)
    yield queue_screens.alert(say, [Subscriber(ID)] * 5)
    yield notices.notice(NAME, queue_screens.again_button(say))


def fullest_screens(say):
    screens = [
        *rules_screens(say),
        *table_screens(say),
        *ending_screens(say),
        *other_screens(say),
        *settings_screens(say),
        *tournament_screens(say),
        *daily_screens(say),
        *coach_screens(say),
        *play_now_screens(say),
    ]
    return [s.framed(say, SLOTS) if isinstance(s, SettingsPage) else s for s in screens]
