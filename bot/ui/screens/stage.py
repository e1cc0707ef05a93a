"""Which stage of a tournament a table belongs to."""

from bot.contests.tournament.state import FINAL, stage_of
from bot.ui.wording import Wording


def stage_name(say: Wording, contest: str) -> str | None:
    """None for a table that is no tournament's."""
    if not (stage := stage_of(contest)):
        return None
    if stage == FINAL:
        return say("Tournament final")
    number, length = stage.split("/")
    return say("Tournament: stage {n} of {all}", n=number, all=length)
