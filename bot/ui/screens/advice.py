"""The line that tells a player what they can do. Following it never costs them a penalty."""

from bot.ui.wording import Wording
from engine import Action, View
from engine.cards import EIGHT


def advice(say: Wording, view: View) -> str | None:
    if view.exposed == view.seat:
        return say("Press **Last card!** now, before any other move.")
    if view.turn != view.seat:
        return None
    actions = {move.action for move in view.moves}
    if Action.CALL in actions and len(view.hand) == 2:
        return say("Press **Last card!**, then play.")
    can_play = Action.PLAY in actions
    if view.owed and can_play:
        return say.plural(
            "Stack another {rank}, or draw **{n} card**.",
            "Stack another {rank}, or draw **{n} cards**.",
            view.owed,
            rank=say.rank(view.top),
        )
    if view.owed:
        return say.plural("Draw **{n} card**.", "Draw **{n} cards**.", view.owed)
    if Action.PASS in actions:
        return say("Nothing fits and there is nothing to draw, so pass.")
    if not can_play:
        return say("Nothing fits, so draw.")
    if view.top.rank == EIGHT:
        return say("Play {suit} or an eight.", suit=say.suit(view.suit))
    rank = say.rank(view.top)
    return say("Play {suit}, another {rank} or an eight.", suit=say.suit(view.suit), rank=rank)
