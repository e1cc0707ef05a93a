"""Short private messages: refusals, confirmations and the match record."""

import json

from discord import ButtonStyle

from bot.tables.commands import Reason
from bot.tables.table import TableView
from bot.ui.components import (
    GREY,
    Attachment,
    Part,
    Screen,
    button,
    download,
    press,
    row,
    small,
    text,
)
from bot.ui.screens.table import join_button, resume_button
from bot.ui.wording import Wording
from engine import Refusal
from engine.record import Record


def notice(words: str, *buttons: Part | None) -> Screen:
    return Screen([text(words), row(*buttons)] if any(buttons) else [text(words)], GREY)


def refusal(say: Wording, why: Reason | Refusal) -> str:
    """Why not, and what to do instead."""
    match why:
        case Reason.NO_TABLE:
            return say("No match is on here. Start one with `/crazy8 start`.")
        case Reason.UNREADABLE:
            return say(
                "That match could not be read, and is kept aside for whoever hosts this bot. "
                "Start another with `/crazy8 start`."
            )
        case Reason.TABLE_TAKEN:
            return say(
                "This channel has a table already. Play there, or start another in a thread."
            )
        case Reason.OVER:
            return say("This match is over. Start another with `/crazy8 start`.")
        case Reason.NOT_OVER:
            return say("The record holds every card, so it comes out when the match is over.")
        case Reason.NOT_SEATED:
            return say("You are not at this table. Press **Join** to play.")
        case Reason.NOT_DEALT_IN:
            return say("You have no cards yet. Wait for the next deal.")
        case Reason.ONLY_ROUND:
            return say("This match is a single round. Press **Rematch** when it ends.")
        case Reason.NOT_HOST:
            return say("Only the host can change the rules. Ask them.")
        case Reason.NOT_MODERATOR:
            return say("Only a moderator can do that. Ask one.")
        case Reason.FULL:
            return say("This table is full. Wait for a seat, or start another in a thread.")
        case Reason.TOO_FEW:
            return say("It takes two to play. Wait for a friend, or add a computer.")
        case Reason.DEALT:
            return say("The cards are dealt, so that is fixed until the next match.")
        case Refusal.NOBODY_TO_CATCH:
            return say("Nobody to catch, or someone was quicker. Watch for one card with no call.")
        case Refusal.NOTHING_TO_CALL:
            return say("Nothing more to call: you have called already, or were caught first.")
        case Refusal.NOT_YOUR_TURN:
            return say("It is not your turn. Your hand lights up when it is.")
    # Buttons offer only legal moves, so any other refusal comes of an old button.
    return say("That button was out of date: the game had moved on.")


def with_way_in(say: Wording, table: TableView, user_id: int, words: str, *more: Part) -> Screen:
    """A notice with the button that takes this person to the table that is on."""
    player = table.player(user_id)
    if player and player.away:
        way = resume_button(say, table)
    elif player and player.present:
        way = button(say("My hand"), press("hand", table.id), ButtonStyle.primary)
    else:
        way = join_button(say, table)
    return notice(words, *more, way)


def match_is_on(say: Wording, table: TableView, user_id: int, replace_id: str | None) -> Screen:
    if not replace_id:
        return with_way_in(say, table, user_id, refusal(say, Reason.TABLE_TAKEN))
    words = say("The lobby here has gone quiet. Replace it with a new one?")
    if table.round_number:
        words = say("The match here is paused. End it and start a new one?")
    return with_way_in(
        say, table, user_id, words, button(say("Replace"), replace_id, ButtonStyle.danger)
    )


def confirm_forget(say: Wording) -> Screen:
    words = say(
        "This erases your name, results and ratings from this bot, **in every server**, "
        "and takes you out of any match you are in. It cannot be undone."
    )
    erase = button(say("Erase my data"), press("forget"), ButtonStyle.danger)
    return notice(words, erase, button(say("Cancel"), press("cancel")))


def missing_permissions(say: Wording, missing: list[str]) -> Screen:
    names = {
        "view_channel": say("View Channel"),
        "send_messages": say("Send Messages"),
        "send_messages_in_threads": say("Send Messages in Threads"),
    }
    words = say(
        "I lack a permission here: **{permissions}**. You can play on, but after a quiet spell "
        "the table waits for someone's tap. A moderator can grant it in the channel's settings.",
        permissions=", ".join(names[name] for name in missing),
    )
    return notice(words)


def match_record(say: Wording, match_id: int, record: Record) -> Screen:
    data = record.to_dict()
    file = Attachment(f"crazy8-{match_id}.jsonl", json.dumps(data).encode() + b"\n")
    words = text(
        say("Every deal and move of this match, with the secret behind its shuffles."),
        say("To check it: `crazy8 replay --tell {file}`", file=file.name),
        small(say("Shuffle {fingerprint}", fingerprint=data["fingerprint"])),
        small(say("Checksum {checksum}", checksum=data["checksum"])),
    )
    return Screen([words, download(file)], GREY, file)
