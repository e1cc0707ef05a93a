"""How to play. It is made from the rules, so it cannot disagree with the game."""

from bot.ui.components import Option, Screen, divider, small, text
from bot.ui.screens.rules.options import Switch, draws, finishes, in_one_line, one_of, switches
from bot.ui.screens.rules.powers import special_cards
from bot.ui.wording import Wording
from engine import Rules, Scoring
from engine.rules import MAX_PLAYERS, MIN_PLAYERS, TARGET_EACH


def how_to_play(say: Wording, rules: Rules, turn_seconds: float, note: str | None = None) -> Screen:
    say = say.playing(rules)
    basics = text(
        "## " + say("How to play"),
        in_one_line(say, rules, turn_seconds),
        say("Be the first to get rid of your cards."),
        "- " + say("On your turn, tap a card that matches the top card's **suit** or **rank**."),
        "- " + say("Or press **{draw}**. With nothing to play or draw, pass.", draw=say("Draw")),
        small(*_deal(say, rules)),
    )
    own = text("### " + say("At this table"), *_explained(say, rules), warning(say, rules))
    winning = text("### " + say("Winning"), *(f"- {line}" for line in _winning(say, rules)))
    tips = text(
        small(say("When your time runs out, a computer moves for you.")),
        small(say("Lost your cards? `/crazy8 hand`. Have to go? `/crazy8 leave`.")),
        small(say("Leaving after your first move places you last.")),
        note,
    )
    return Screen([basics, divider(), own, winning, divider(), tips])


def _explained(say: Wording, rules: Rules) -> list[str]:
    """A line for each special card, and for each rule that bears on a turn."""
    on = [s for s in switches(say, rules) if s.is_on(rules) and s.offered and not s.of_cards]
    told: list[Switch | Option] = [*on, one_of(draws(say), rules.draw)]
    penalties = any(rules.power(card).penalty for card in rules.one_deck)
    if rules.finish == "plain" or (rules.finish == "void" and penalties and rules.counts_points):
        told.append(one_of(finishes(say), rules.finish))
    lines = special_cards(say, rules)
    if rules.scoring is Scoring.COUNTDOWN:
        wild = say("Play it on anything, and name the suit to follow. It is wild for you alone.")
        told.insert(0, Option("", say("Your level's rank"), wild))
    lines += [f"- **{rule.label}** · {rule.description}" for rule in told]
    if penalties and rules.after_penalty == "lose":
        lines.append("- " + say("Whoever draws a penalty misses their turn."))
    return lines


def warning(say: Wording, rules: Rules) -> str | None:
    if not rules.stacking or any(rules.power(card).penalty for card in rules.one_deck):
        return None
    return "⚠️ " + say("Stacking does nothing until some card makes a player draw.")


def hand_size(say: Wording, deal: tuple[int, int]) -> str:
    two, more = deal
    if two == more:
        return say.plural("{n} card each", "{n} cards each", more)
    return say.plural(
        "{n} card each, or {two} for two players",
        "{n} cards each, or {two} for two players",
        more,
        two=two,
    )


def deck_size(say: Wording, cards: int) -> str:
    return say.plural("A deck of {n} card", "A deck of {n} cards", cards)


def _deal(say: Wording, rules: Rules) -> list[str | None]:
    most = rules.most_players
    seats = say.plural("Seats {n} player", "Seats {n} players", most)
    deck = deck_size(say, len(rules.one_deck))
    return [deck, hand_size(say, rules.deal), seats if most < MAX_PLAYERS else None]


def _winning(say: Wording, rules: Rules) -> list[str]:
    if rules.scoring is Scoring.FIRST_OUT:
        return [say("**The first out wins.** The others are placed by the cards they have left.")]
    if rules.scoring is Scoring.COUNTDOWN:
        lowest = say.ranks(rules.wild_rank(1) or "")
        same = rules.first_level(MIN_PLAYERS) == (level := rules.first_level(MAX_PLAYERS))
        return [
            say("Everyone starts on level {level}.", level=level)
            if same
            else say("Your first level is the number of cards that you are dealt."),
            say("Going out takes you down a level, and you are dealt that many cards."),
            say("Wild on level 1: {cards}.", cards=lowest),
            say("**The first to level 0 wins.**"),
        ]
    scores = say("When someone is out, the others score what they hold.")
    wins = say("**The lowest total wins.**")
    if rules.scoring is Scoring.COLLECT:
        scores = say("Whoever goes out scores what the others hold.")
        wins = say("**The highest total wins.**")
    ending = say("The match ends when someone has {target} or more.", target=rules.target)
    if rules.target is None:
        ending = say("The match ends when someone has {n} for each player.", n=TARGET_EACH)
    elif rules.single_round:
        ending = say("The match is one round.")
    return [scores, values(say, rules), f"{ending} {wins}"]


def values(say: Wording, rules: Rules) -> str:
    worth: dict[int, list[str]] = {}
    for rank in rules.ranks:
        if str(rules.value(rank)) != rank:
            worth.setdefault(rules.value(rank), []).append(say.ranks(rank))
    listed = "; ".join(f"{', '.join(worth[n])} {n}" for n in sorted(worth, reverse=True))
    # Translators: {values} is a list such as "Eights 50; Jacks, Queens, Kings 10".
    return say("Points: {values}. Any other card is worth its number.", values=listed)
