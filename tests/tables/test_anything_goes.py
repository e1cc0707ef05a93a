"""Moves, time-outs, comings and goings, votes and restarts in any order, on a real database."""

import asyncio
import json
import tempfile
from collections import Counter
from functools import partial
from random import Random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from sqlalchemy import select

from bot.store import matches, schema
from bot.store.database import Database
from bot.store.migrate import migrate
from bot.tables import clock, saved, seating, turns
from bot.tables.forgetting import forget
from bot.tables.rooms import Rooms
from bot.tables.table import Ending, Player, Refused, Table
from engine import Action, IllegalMove, Suit
from engine.computer import Level
from engine.record import verify
from engine.round import pack
from tests.engine.positions import any_rules

CHANNEL = 7
people = st.integers(1, 11)


class AnyTable(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.loop, self.folder = asyncio.Runner(), tempfile.TemporaryDirectory()
        self.database = Database(f"sqlite:///{self.folder.name}/crazy8.db")
        self.loop.run(migrate(self.database))
        self.now, self.table, self.rooms, self.totals = 1e9, None, None, {}

    def change(self, change, **arguments):
        try:
            self.table = self.loop.run(self.rooms.change(CHANNEL, 1, partial(change, **arguments)))
        except (Refused, IllegalMove):
            assert self.loop.run(self.rooms.table(CHANNEL)) == self.table

    @initialize(
        rules=any_rules, humans=st.integers(1, 6), computers=st.integers(0, 4), seed=st.integers()
    )
    def deal(self, rules, humans, computers, seed):
        self.rng = Random(seed)
        self.restart()
        players = tuple(Player(n, f"P{n}") for n in range(1, humans + 1))
        opened = Table(1, 1, CHANNEL, "en", rules, 120, players)
        self.table = self.loop.run(self.rooms.update(CHANNEL, lambda *_: opened))
        for _ in range(max(computers, 2 - humans)):
            self.change(seating.add_computer, user_id=1, level=Level.EASY)
        self.change(turns.deal, user_id=1, secret=self.rng.randbytes(16))

    @rule(number=st.integers(1, 30))
    def play(self, number):
        for _ in range(number):
            player = self.table.on_turn
            if not player or not player.present:
                self.wait()
                continue
            moves = self.table.view(self.table.seat_of(player.user_id)).moves
            move = self.rng.choice([m for m in moves if m.action is not Action.DRAW] or moves)
            version = self.table.version
            self.change(
                turns.move,
                user_id=player.user_id,
                decision=self.table.decision,
                action=move.action,
                cards=move.cards,
                suit=move.suit or self.rng.choice(list(Suit)),
            )
            assert self.table.version == version + 1

    @rule(user_id=people, action=st.sampled_from(list(Action)), behind=st.integers(0, 1))
    def press_anything(self, user_id, action, behind):
        self.change(
            turns.move, user_id=user_id, decision=self.table.decision - behind, action=action
        )

    @rule()
    def wait(self):
        if due := clock.next_due(self.table, 0.4):
            self.now, moves = max(self.now, due.at), ()
            if due.duty is clock.Duty.MOVE:
                thinker = clock.Thinker(self.rng)
                moves = self.loop.run(thinker.turn(self.table.match, Level.NORMAL))
            version = self.table.version
            self.change(clock.carry_out, duty=due.duty, moves=moves)
            assert self.table.version == version + 1

    @rule()
    def go_quiet(self):
        for _ in range(10):
            self.wait()

    @rule(user_id=people)
    def leave(self, user_id):
        self.keeping_the_round(seating.leave, user_id=user_id)

    @rule(user_id=people)
    def join(self, user_id):
        self.keeping_the_round(seating.join, user_id=user_id, name=f"P{user_id}")

    @precondition(lambda self: self.table.scored)  # Sooner, it would end most matches uncounted.
    @rule(user_id=people)
    def vote_to_stop(self, user_id):
        self.keeping_the_round(seating.stop, user_id=user_id, moderator=False)

    @rule(user_id=people)
    def be_forgotten(self, user_id):
        match = self.table.match
        self.loop.run(forget(self.rooms, user_id))
        self.table = self.loop.run(self.rooms.table(CHANNEL))
        assert self.table.match == match and user_id not in self.table.user_ids

    def keeping_the_round(self, change, **arguments):
        match = self.table.match
        self.change(change, **arguments)
        assert self.table.match == match

    @rule()
    def restart(self):
        self.rooms = Rooms(self.database, lambda: self.now, lambda _: True, 0.4)
        assert self.loop.run(self.rooms.table(CHANNEL)) == self.table

    @invariant()
    def cards_are_conserved_and_totals_never_fall(self):
        round = self.table.match.round
        whole = pack(self.table.rules, len(self.table.seated))
        assert Counter(sum(round.hands, round.stock + round.discard)) == Counter(whole)
        assert all(self.table.totals[player] >= was for player, was in self.totals.items())
        self.totals = self.table.totals

    @invariant()
    def it_can_go_on(self):
        table = self.table
        resumable = table.paused and any(player.away for player in table.players)
        assert table.ending or resumable or clock.next_due(table, 0.4)

    def teardown(self):
        try:
            if self.table and self.table.match:
                self.finish()
        finally:
            self.loop.run(self.database.close())
            self.loop.close()
            self.folder.cleanup()

    def finish(self):
        """From wherever it got to, it reaches an end, and is scored once."""
        for _ in range(500):
            if self.table.paused:
                self.join(next(p.user_id for p in self.table.players if p.away))
            if not self.table.ending:
                self.play(20)
        self.restart()
        self.leave(1)
        table, read = self.table, lambda query: self.loop.run(self.database.read(query))
        assert table.counts or table.ending is Ending.CANCELLED
        places = {table.players[n].user_id: place for n, place in table.places.items()}
        places = {user_id: place for user_id, place in places.items() if user_id and table.counts}
        assert dict(read(select(schema.results.c["user_id", "place"]))) == places
        counted = {(row.user_id, row.matches) for row in read(select(schema.standings))}
        assert counted == {(user_id, 1) for user_id in places}
        assert all(table.places.get(n, 0) in (0, len(table.places)) for n in table.forfeited)

        rounds = self.loop.run(matches.played_rounds(self.database, 1))
        outcome = verify(json.loads(json.dumps(saved.record(table, rounds).to_dict())))
        assert outcome["places"] == [table.places.get(n) for n in range(len(table.players))]


TestAnyTable = AnyTable.TestCase
TestAnyTable.settings = settings(max_examples=20, stateful_step_count=30)
