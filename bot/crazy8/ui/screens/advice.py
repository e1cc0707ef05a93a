"""The lines that tell a player what they can do. Following them never costs a penalty."""

from crazy8.ui.screens.rules.powers import briefly, kinds
from crazy8.ui.wording import Wording
from engine import Action, Card, Cards, Pending, View
from engine.cards import sort
from engine.computer.sides import hits_partner
from engine.round import without

FEW_CARDS = 2  # A play that leaves more than these has time to be put right.


def advice(say: Wording, view: View, forced: bool = False) -> str | None:
    """Whatever it names is legal. A move that is `forced` is made by the table."""
    call = say("Last card!")
    if view.exposed == view.seat:
        return say("Press **{call}** now, before any other move.", call=call)
    if view.turn != view.seat:
        return None
    if view.pending is Pending.SWAP:
        return say("Swap hands with whom?")
    if forced:
        passes = view.moves[0].action is Action.PASS
        return say("Nothing to play. Passing…") if passes else say("Nothing to play. Drawing…")
    may_call = any(move.action is Action.CALL for move in view.moves)
    if may_call and len(view.hand) == 2 and view.pending in (None, Pending.AGAIN):
        turn = say("Press **{call}**, then play.", call=call)
    else:
        first = say("Press **{call}** before you play down to one card.", call=call)
        turn = f"{_turn(say, view)} {first}" if may_call else _turn(say, view)
    again = say("You go again.")
    return f"{again} {turn}" if view.pending is Pending.AGAIN else turn


def effects(say: Wording, view: View) -> list[str]:
    """What each special card that can be played will do. One that wins the round does no more."""
    cards = [card for card in playable(view) if view.level > 1 or not view.goes_out((card,))]
    told: dict[str, Cards] = {}
    for power, some in kinds(view.rules, cards, view.level).items():
        if does := briefly(say, view.rules, power, len(view.counts) - len(view.out)):
            told[does] = (*told.get(does, ()), *some)
    return [f"{say.bold(say.labels(some))} {does}" for does, some in told.items()]


def warnings(say: Wording, view: View) -> list[str]:
    """What a legal play could cost the player's own side."""
    found = []
    if stuck := _dead_ends(view):
        found.append(say("You can't go out on {cards}", cards=say.bold(say.labels(stuck))))
    if view.partner is not None and (plays := _against_partner(view)):
        cards = " ".join("+".join(map(say.label, play)) for play in plays)
        # Translators: playing any of these cards would skip the partner, or make them draw.
        found.append(say("{cards} would hit your partner", cards=say.bold(cards)))
    return [f"⚠️ {words}" for words in found]


def _against_partner(view: View) -> list[Cards]:
    """Of each rank, the shortest plays that skip or penalise the partner and do not go out."""
    plays = dict.fromkeys(sort(move.cards) for move in view.moves if move.action is Action.PLAY)
    hits = [play for play in plays if hits_partner(view, play) and not view.goes_out(play)]
    fewest = {play[0].rank: len(play) for play in sorted(hits, key=len, reverse=True)}
    return [play for play in hits if len(play) == fewest[play[0].rank]]


def _dead_ends(view: View) -> Cards:
    """The last cards that some play would leave, where none of them can end the round."""
    rules, level = view.rules, view.level

    def finishes(card: Card) -> bool:
        power = rules.combined((card,), level)
        return rules.may_finish((card,), level) and rules.goes_out(power, view.stock)

    stuck: set[Card] = set()
    for move in view.moves:
        if move.action is Action.PLAY and len(view.hand) - len(move.cards) <= FEW_CARDS:
            left, played = without(view.hand, move.cards), rules.combined(move.cards, level)
            if left and (played.swaps or played.rotates):  # Somebody else will hold them.
                continue
            last = left or move.cards
            if not any(map(finishes, last)):
                stuck.update(last)
    return sort(stuck)


def playable(view: View) -> Cards:
    """The cards that can start a play, in the hand's order and each once."""
    return tuple(dict.fromkeys(move.cards[0] for move in view.moves if move.action is Action.PLAY))


def _turn(say: Wording, view: View) -> str:
    cards, passing = say.labels(playable(view)), say("Pass")
    match view.pending:
        case Pending.PENALTY if cards:
            return say.plural(
                "Answer with {cards}, or draw **{n} card**.",
                "Answer with {cards}, or draw **{n} cards**.",
                view.owed,
                cards=cards,
            )
        case Pending.PENALTY if view.rules.after_penalty == "play":
            return say.plural(
                "Draw **{n} card**, then take your turn.",
                "Draw **{n} cards**, then take your turn.",
                view.owed,
            )
        case Pending.PENALTY:
            return say.plural("Draw **{n} card**.", "Draw **{n} cards**.", view.owed)
        case Pending.SKIP if cards:
            return say(
                "Answer the skip with {cards}, or press **{button}**.", cards=cards, button=passing
            )
        case Pending.SKIP:
            return say("You are skipped, so press **{button}**.", button=passing)
        case Pending.DRAWN:
            return say(
                "You drew {card}. Play it, or press **{button}** to keep it.",
                card=cards,
                button=passing,
            )
    return _what_fits(say, view) if cards else _nothing_fits(say, view)


def _what_fits(say: Wording, view: View) -> str:
    """A suit or rank is named only if it is held, and every such card may be played."""
    cards = playable(view)
    suited = {card for card in view.hand if card.suit is view.suit}
    alike = {card for card in view.hand if card.rank == view.top.rank}
    by_suit, by_rank = (bool(some) and some <= set(cards) for some in (suited, alike))
    suit, rank = say.bold(say.suit_name(view.suit)), say.bold(say.rank(view.top.rank))
    if {*view.hand} == {*cards} and len(cards) > 1:
        return say("Play any card.")
    if by_suit and by_rank:
        return say("Play {suit} or {rank}.", suit=suit, rank=rank)
    if by_suit:
        return say("Play {suit}.", suit=suit)
    if by_rank:
        return say("Play another {rank}.", rank=rank)
    if len(cards) > 1:
        return say("Play one of {cards}.", cards=say.labels(cards))
    return say("Play {card}.", card=say.labels(cards))


def _nothing_fits(say: Wording, view: View) -> str:
    barred = view.rules.fitting(view.hand, view.top, view.suit, view.named, None, view.level)
    if any(move.action is Action.PASS for move in view.moves):
        if barred:
            return say("You can't go out on a special card, so pass.")
        return say("Nothing fits and there is nothing to draw, so pass.")
    if barred:
        return say("You can't go out on a special card, so draw.")
    return say("Nothing fits, so draw.")
