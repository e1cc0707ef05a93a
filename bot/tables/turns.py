"""Dealing, moving, and what follows a round."""

from dataclasses import replace

from bot.tables.seating import member, update
from bot.tables.table import Clock, Ending, Reason, Refused, Table
from engine import Action, Cards, Match, Move, Suit
from engine.rules import MIN_PLAYERS


def deal(table: Table, now: float, user_id: int, secret: bytes) -> Table:
    member(table, user_id)
    if table.match:
        raise Refused(Reason.OUTDATED)
    if len(table.players) < MIN_PLAYERS:
        raise Refused(Reason.TOO_FEW)
    return _dealt(table, now, Match.start(len(table.players), secret, table.rules))


def move(
    table: Table,
    now: float,
    user_id: int,
    decision: int,
    action: Action,
    cards: Cards = (),
    suit: Suit | None = None,
) -> Table:
    """A person's move, from a button drawn for `decision`. An eight brings its suit along."""
    number = member(table, user_id)
    seat = table.seat_of(user_id)
    if seat is None or not table.match:
        raise Refused(Reason.NOT_DEALT_IN)
    # Catch! stays up all match long, and a quick hand calls before its play is redrawn.
    just_played = decision == table.decision - 1 and table.match.round.exposed == seat
    timeless = action is Action.CATCH or (action is Action.CALL and just_played)
    if decision != table.decision and not timeless:
        raise Refused(Reason.OUTDATED)
    moves = [Move(seat, action, cards, suit if action is Action.SUIT else None)]
    if action is Action.PLAY and suit and table.match.play(*moves).round.naming:
        moves.append(Move(seat, Action.SUIT, suit=suit))
    if table.players[number].missed:
        table = update(table, number, missed=0)
    return make(table, now, *moves)


def make(table: Table, now: float, *moves: Move) -> Table:
    assert table.match
    match = table.match.play(*moves)
    if all(move.action in (Action.CALL, Action.CATCH) for move in moves):
        return replace(table, match=match)  # The turn goes on, and so do its buttons and clock.
    return _next_decision(table, now, match)


def settle(table: Table, now: float) -> Table:
    """What follows any change: score a finished round and deal again, or end the match."""
    if table.ending:
        return table
    if table.match and table.match.round.over:
        return _after_round(_tally(table, table.match), now, table.match)
    votes, needed = stop_votes(table)
    if votes < needed:
        return table
    return replace(table, ending=Ending.FORFEIT if table.lone_seat else Ending.STOPPED)


def stop_votes(table: Table) -> tuple[int, int]:
    """The votes to stop, and how many make a majority of those present."""
    present = [player for player in table.players if player.present]
    return sum(player.wants_stop for player in present), len(present) // 2 + 1


def _tally(table: Table, match: Match) -> Table:
    costs = match.round.costs
    for number, cost in zip(match.players, costs, strict=True):
        player = table.players[number]
        table = update(
            table,
            number,
            points=player.points + cost,
            rounds=player.rounds + 1,
            best_round=max(player.best_round, 0 if cost else sum(costs)),
        )
    return table


def _after_round(table: Table, now: float, match: Match) -> Table:
    staying = [number for number, player in enumerate(table.players) if not player.left]
    if match.over:
        return replace(table, ending=Ending.FINISHED)
    if len(staying) < MIN_PLAYERS:
        return replace(table, ending=Ending.FORFEIT if table.lone_seat else Ending.STOPPED)
    return _dealt(table, now, match.deal(staying))


def _dealt(table: Table, now: float, match: Match) -> Table:
    players = tuple(replace(player, wants_stop=False) for player in table.players)
    return _next_decision(replace(table, players=players, notes=()), now, match)


def _next_decision(table: Table, now: float, match: Match) -> Table:
    clock = Clock(now, now + table.turn_seconds)
    return replace(table, match=match, decision=table.decision + 1, clock=clock)
