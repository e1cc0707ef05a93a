"""The end of a round and of a match. These draw pictures, so call them off the event loop."""

from collections.abc import Mapping, Sequence

from discord import ButtonStyle

from bot.tables.table import Ending, TableView
from bot.ui.art.pictures import hands_png, race_png
from bot.ui.components import (
    GOLD,
    GREY,
    Attachment,
    Screen,
    button,
    divider,
    picture,
    press,
    row,
    small,
    text,
)
from bot.ui.screens.table import absence
from bot.ui.wording import Wording

MOST_RACERS = 12


def round_summary(say: Wording, table: TableView) -> Screen:
    """The text numbers the players, for those whose names the picture cannot write."""
    scored = table.scored
    assert scored
    costs = scored.costs
    order = sorted(range(len(costs)), key=costs.__getitem__)
    players = [table.players[scored.players[seat]] for seat in order]
    hands = [" ".join(map(say.label, scored.hands[seat])) for seat in order]
    if costs[order[0]]:
        title = say("Round {number}: nobody can move", number=scored.number)
    else:
        title = say(
            "Round {number}: {name} went out", number=scored.number, name=say.name(players[0])
        )
    lines, described = [], []
    for place, (seat, player, hand) in enumerate(zip(order, players, hands, strict=True), 1):
        hand = hand or say("Went out on {card}", card=say.label(scored.top))
        name = say.name(player)
        lines += [f"`{place}` {name} · +{costs[seat]} → **{scored.totals[seat]}**", small(hand)]
        described.append(f"{place}. {player.name}: {hand}")
    image = hands_png(
        [player.name for player in players],
        [scored.hands[seat] for seat in order],
        [costs[seat] for seat in order],
    )
    attachment = Attachment("hands.png", image)
    alt = say("The hands at the end of the round.") + " " + "; ".join(described)
    return Screen([text(f"### {title}"), picture(attachment, alt), text(*lines)], GREY, attachment)


def standings(
    say: Wording,
    table: TableView,
    race: Sequence[Mapping[int, int]],
    ratings: Mapping[int, tuple[int, int]],
) -> Screen:
    buttons = row(
        button(say("Rematch"), press("rematch", table.id), ButtonStyle.success),
        # Translators: a noun. It downloads every deal and move of the match.
        button(say("Record"), press("record", table.id)),
    )
    # Translators: a noun. The fingerprint identifies how the cards were shuffled.
    seal = text(small(say("Shuffle {fingerprint}", fingerprint=table.fingerprint)))
    if not table.counts:
        words = text("### " + say("Match stopped"), say("It has no result."))
        return Screen([words, buttons, seal], GREY)

    places, totals = table.places, table.totals
    winners = [say.name(table.players[number]) for number in places if places[number] == 1]
    title = say("Nobody wins")
    if winners:
        names = ", ".join(winners)
        title = "🏆 " + say.plural(
            "{names} wins", "{names} share the win", len(winners), names=names
        )
    lines = []
    for position, (number, place) in enumerate(places.items(), 1):
        player = table.players[number]
        total = say.plural("{n} pt", "{n} pts", totals[number])
        tied = list(places.values()).count(place) > 1 and number not in table.forfeited
        tie = " · " + say("tied") if tied else ""
        lines.append(f"`{position}` **{say.name(player)}** · {total}{tie}{absence(say, player)}")
        if player.user_id is not None and player.user_id in ratings:
            rating, change = ratings[player.user_id]
            rated = say("Rating {rating}", rating=rating)
            lines.append(f"{small(rated)} ({change:+})")
    parts = [text(f"## {title}", _why(say, table)), text(*lines)]

    attachment = None
    lanes = [[after.get(number) for after in race] for number in list(places)[:MOST_RACERS]]
    # Someone dealt into a round that was never scored has no line, and the numbers must agree.
    if all(any(total is not None for total in lane) for lane in lanes):
        racers = [table.players[number].name for number in places][:MOST_RACERS]
        attachment = Attachment("race.png", race_png(racers, lanes, table.rules.target))
        finish = "; ".join(f"{table.players[number].name}: {totals[number]}" for number in places)
        alt = say("Totals after each round, on the way to {target}.", target=table.rules.target)
        parts.insert(1, picture(attachment, f"{alt} {finish}"))
    return Screen([*parts, divider(), buttons, seal], GOLD, attachment)


def closed_lobby(say: Wording) -> Screen:
    return Screen([text(say("This lobby is closed. Open another with `/crazy8 start`."))], GREY)


def _why(say: Wording, table: TableView) -> str | None:
    match table.ending:
        case Ending.FORFEIT:
            return say("By forfeit: everyone else left.")
        case Ending.ABANDONED:
            return say("No people were left at the table.")
        case Ending.STOPPED if 1 not in table.places.values():
            return say("Everyone had left or was away, so all place last.")
        case Ending.STOPPED:
            return say("Stopped early. The standings count as they are.")
    return None
