"""The leaderboard and `/crazy8 stats` in a server with a long history."""

from collections import defaultdict
from itertools import product
from statistics import median

from bench import seeding
from bench.club import club
from bench.report import Row, ms, require
from bot.standings.leaderboard import Sort
from bot.ui.components import press
from tests.standin.world import Interaction, Message, User

PEOPLE = 5_000
TARGET_SECONDS = 0.05


async def leaderboard(quick: bool) -> list[Row]:
    """From the command leaving the stand-in to its answer arriving there, one at a time."""
    matches, repeats = 100_000, 3 if quick else 15
    people = [User(f"Player {number}") for number in range(PEOPLE)]
    callers = iter(people[10:])  # A new one each time, since one person would be throttled.
    times: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))

    async def timed(name: str, case: str, asked: Interaction, expected: str) -> Message:
        await asked.answered
        times[name][case].append(asked.age)
        answers = list(channel.messages(asked.user))
        require(answers and expected in answers[-1].text, f"{name}: no {expected!r} in the answer")
        return answers[-1]

    async with club() as real:
        discord, (channel,) = real.discord, real.channels(1)
        await seeding.finished_matches(real.database, channel.guild.id, people, matches)
        await real.start()
        for _ in range(repeats):
            for sort, period in product(Sort, ("all", "month")):
                caller, monthly = next(callers), period == "month"
                name = f"… by {sort}, {'this month' if monthly else 'all time'}"
                asked = discord.command(
                    caller, channel, "crazy8 leaderboard", sort=sort.value, period=period
                )
                board = await timed(name, "first page", asked, "Your place")
                # The button that someone would reach after pressing Next a few hundred times.
                last = {"custom_id": press("board", 1, int(monthly), sort, PEOPLE)}
                asked = discord.click(caller, board, board.labels["Next"] | last)
                board = await timed(name, "last page", asked, "Your place")
                require(board.labels["Next"]["disabled"], f"{name}: that was not the last page")
            name = "… `/crazy8 stats`"
            await timed(name, "own", discord.command(people[2], channel, "crazy8 stats"), "Rating")
            asked = discord.command(people[0], channel, "crazy8 stats", player=people[1])
            await timed(name, "the two keenest head to head", asked, "You finished ahead")

    rows = [Row(f"Leaderboard: {matches:,} matches among {PEOPLE:,} people", "medians")]
    for name, cases in times.items():
        medians = {case: median(taken) for case, taken in cases.items()}
        figure = ", ".join(f"{case} {ms(seconds)}" for case, seconds in medians.items())
        figure += f" (slowest {ms(max(map(max, cases.values())))})"
        rows.append(Row(name, figure, "under 50 ms", max(medians.values()) < TARGET_SECONDS))
    return rows
