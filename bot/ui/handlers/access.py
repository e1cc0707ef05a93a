"""Who may manage a server's games, and who may play there. A route's flags ask for these."""

from bot.ui.handlers.request import Request


class Denied(Exception):
    """This person may not, and nothing was done. They are told `words` in private."""

    def __init__(self, words: str) -> None:
        self.words = words


def need_manager(request: Request) -> None:
    """Discord sends a person's permissions with each press, so none is ever remembered."""
    say, permissions = request.say, request.interaction.permissions
    if not request.guild_id:
        raise Denied(say("Settings belong to a server. Try it in a channel there."))
    if not (permissions.manage_guild or permissions.administrator):
        raise Denied(
            say("That takes the Manage Server permission. A lobby's host can use its **Rules**.")
        )
