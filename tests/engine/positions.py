"""Short ways to write a position, and random rules and matches for property tests."""

from hypothesis import strategies as st

from engine import Action, Match, Rules
from engine.position import replay_position
from engine.rules import VALUES

SECRET = b"a secret for the tests"
STOCK = "3D 5C 9S JD 6S 7C 10D KS 4C QS 3C 6D"

any_rules = st.builds(
    Rules,
    target=st.integers(1, 120),
    **{name: st.sampled_from(values) for name, values in VALUES.items()},
)


def after(hands, discard, moves, *, stock=STOCK, suit=None, scores=None, turn=0, **rules):
    """`after("KH 2C | 5S", "7H", "0 play KH, 1 draw")` is the answer to that record."""
    position = {
        "hands": [hand.split() for hand in hands.split("|")],
        "stock": stock.split(),
        "discard": discard.split(),
        "turn": turn,
        "suit": suit,
        "scores": scores,
    }
    answer = replay_position(
        {"rules": rules, "position": position, "moves": moves.split(",") if moves else []}
    )
    answer["counts"] = [len(hand) for hand in answer["hands"]]
    answer["hands"] = [sorted(hand) for hand in answer["hands"]]
    return answer


def has(answer, **expected):
    expected.setdefault("refused", None)
    assert {key: answer[key] for key in expected} == expected


def random_match(rules, seats, rng):
    """Every state of a match played at random, with more plays than draws so that it ends."""
    match = Match.start(seats, rng.randbytes(16), rules)
    while True:
        yield match
        if match.over:
            return
        if match.round.over:
            match = match.deal()
            continue
        moves = [move for seat in range(seats) for move in match.round.legal_moves(seat)]
        eager = [move for move in moves if move.action is not Action.DRAW]
        match = match.play(rng.choice(eager if eager and rng.random() < 0.9 else moves))
