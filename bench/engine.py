"""What a move of the standard game costs the engine, here and in another checkout.

    python -m bench.engine OTHER_CHECKOUT

Each checkout replays the same matches in a process of its own. The two take turns, and each
batch of moves counts its quickest pass, so that other work on the machine counts for little.
"""

import argparse
import json
import os
import subprocess
import sys
from contextlib import ExitStack
from math import inf
from pathlib import Path
from random import Random
from time import perf_counter

HERE = Path(__file__).resolve().parent.parent
MATCHES, SEATS = 3, 4
BATCH = 25  # Moves timed together: few enough that some pass runs them undisturbed.
TARGET = 1.1


def serve() -> None:
    """For each line of input, time a pass of the engine on the path and print the best so far."""
    from engine import Match

    steps = []
    for seed in range(MATCHES):
        rng = Random(seed)
        match = Match.start(SEATS, rng.randbytes(16))
        while not match.over:
            if match.round.turn is None:
                match = match.deal()
                continue
            moves = match.view(match.round.turn).moves
            move = rng.choice([move for move in moves if move.action != "draw"] or moves)
            steps.append((match, move))
            match = match.play(move)

    batches = [steps[first : first + BATCH] for first in range(0, len(steps), BATCH)]
    best = [[inf] * len(batches), [inf] * len(batches)]
    for _ in sys.stdin:
        for number, batch in enumerate(batches):
            start = perf_counter()
            for match, move in batch:
                match.play(move)
            middle = perf_counter()
            for match, move in batch:
                match.view(move.seat)
                _ = match.play(move).over
            for times, time in zip(best, (middle - start, perf_counter() - middle), strict=True):
                times[number] = min(times[number], time)
        print(json.dumps([len(steps), *(1e6 * sum(t) / len(steps) for t in best)]), flush=True)


def compare(other: Path, passes: int) -> bool:
    """Print the figures side by side, and say whether the target is met."""
    results: list[list[list[float]]] = [[], []]
    with ExitStack() as stack:
        workers = [stack.enter_context(_worker(checkout)) for checkout in (other, HERE)]
        for _ in range(passes):
            for worker, result in zip(workers, results, strict=True):
                assert worker.stdin and worker.stdout
                print(file=worker.stdin, flush=True)
                result.append(json.loads(worker.stdout.readline()))
    (moves, *theirs), (same, *ours) = (map(min, zip(*rows, strict=True)) for rows in results)
    if moves != same:
        sys.exit("The two checkouts played different matches.")
    print(f"{moves} moves at {SEATS} seats, the best of {passes} passes, in µs a move")
    print(f"{'':24}{'other':>8}{'this':>8}{'ratio':>8}")
    for name, old, new in zip(("play alone", "view, play and over"), theirs, ours, strict=True):
        print(f"{name:24}{old:8.2f}{new:8.2f}{new / old:8.2f}")
    return all(new <= TARGET * old for old, new in zip(theirs, ours, strict=True))


def _worker(checkout: Path) -> "subprocess.Popen[str]":
    return subprocess.Popen(
        [sys.executable, "-B", "-P", __file__, str(checkout), "--serve"],
        env=os.environ | {"PYTHONPATH": str(checkout)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, help="a checkout to compare with")
    parser.add_argument("--passes", type=int, default=200)
    parser.add_argument("--serve", action="store_true", help=argparse.SUPPRESS)
    given = parser.parse_args()
    if not (given.other / "engine" / "match.py").is_file():
        parser.error(f"{given.other} is not a checkout of crazy8")
    if given.passes < 1:
        parser.error("--passes must be 1 or more")
    if given.serve:
        serve()
    elif not compare(given.other.resolve(), given.passes):
        sys.exit(f"Over the target of {TARGET} times.")
