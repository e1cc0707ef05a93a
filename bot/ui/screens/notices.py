"""Short private messages: refusals, confirmations and the match record."""

import json
from collections.abc import Sequence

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
from bot.ui.screens.stage import stage_name
from bot.ui.screens.table import challenge_buttons, join_button, resume_button
from bot.ui.wording import Wording
from engine import Refusal
from engine.record import Record

THREAD_MEMBER = "thread_member"  # This is listed as missing like a permission, though it is none.


class Tip(str):
    """A notice above a hand that is no warning."""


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
        case Reason.SEALED:
            return say("Others are still playing these cards. Ask again when the day is over.")
        case Reason.NOT_SEATED:
            return say("You are not at this table. Press **Join** to play.")
        case Reason.NOT_DEALT_IN:
            return say("You have no cards yet. Wait for the next deal.")
        case Reason.ONLY_ROUND:
            return say("This match is a single round. Press **Rematch** when it ends.")
        case Reason.NOT_HOST:
            return say("Only the host can do that. Ask them.")
        case Reason.FULL:
            return say("This table is full. Wait for a seat, or start another in a thread.")
        case Reason.TOO_MANY:
            return say("These rules have too few cards for so many. Seat fewer, or deal fewer.")
        case Reason.TOO_FEW:
            return say("It takes two to play. Wait for a friend, or add a computer.")
        case Reason.DEALT:
            return say("The cards are dealt, so that is fixed until the next match.")
        case Reason.NOT_MODERATOR:
            return say("That takes the Manage Messages permission. You can vote to stop instead.")
        case Reason.HOST_DEALS:
            return say("The host deals. If the lobby stays quiet for a minute, you can.")
        case Reason.HOST_IS_HERE:
            return say("The host has pressed something in the last two minutes. Ask them.")
        case Reason.RULES_FIXED:
            return say("This server's managers have fixed the rules and the clock. Ask them.")
        case Reason.LOCKED:
            return say("This table is locked. Ask its host, or start another in a thread.")
        case Reason.REMOVED:
            return say("You were removed from this match, and can't rejoin it.")
        case Reason.NO_SAY:
            return say("Only people who have been dealt in can vote. Wait for the next deal.")
        case Reason.NO_SUCH_PLAYER:
            return say("That person is not at this table. Pick someone who is.")
        case Reason.NOT_CHALLENGED:
            return say("This challenge is for someone else. Start your own with `/crazy8 start`.")
        case Reason.YOURSELF:
            return say("To go yourself, use `/crazy8 leave`.")
        case Reason.TOO_FEW_VOTERS:
            return say("A vote to remove someone takes three people dealt in. Ask a moderator.")
        case Reason.NO_VOTES:
            return say("A tournament's tables take no votes. You can leave, or ask its organiser.")
        case Reason.NO_HINTS:
            return say("Hints are for games against computers alone. Try a review afterwards.")
        case Reason.HINTED:
            return say("This match has had hints, so nobody can join it. Wait for the next.")
        case Reason.NOT_PLAYED:
            return say("A review is of your own moves, and you did not play in this match.")
        case Reason.REVIEWING:
            return say("Your last review is still on its way. Wait for that one.")
        case Reason.REVIEWED_LATELY:
            return say("That is several reviews in a row. Try again in a minute.")
        case Reason.COACH_BUSY:
            return say("Many reviews are waiting. Try again in a minute.")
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
    way: Part | None
    if player and player.away:
        way = resume_button(say, table)
    elif player and player.present:
        way = my_hand(say, table)
    elif table.locked or table.is_barred(user_id):
        way = None
    else:
        way = join_button(say, table)
    return notice(words, *more, way)


def ping(say: Wording, table: TableView) -> Screen:
    assert table.on_turn and table.on_turn.user_id
    user_id = table.on_turn.user_id
    words = say("{name}, it's your turn.", name=f"<@{user_id}>")
    return Screen([text(words), row(my_hand(say, table))], pings=[user_id])


def invitation(say: Wording, table: TableView, user_ids: Sequence[int]) -> Screen:
    names = " ".join(f"<@{user_id}>" for user_id in user_ids)
    seated = any(map(table.player, user_ids))
    if table.challenged:
        words = say("A challenge at Crazy Eights: {names}", names=names)
        buttons = [*challenge_buttons(say, table), *[my_hand(say, table)] * seated]
    elif seated:
        words, buttons = say("Your table is ready: {names}", names=names), [my_hand(say, table)]
        words = " · ".join(filter(None, (words, stage_name(say, table.contest))))
    else:
        words, buttons = say("Rematch? {names}", names=names), [join_button(say, table)]
    return Screen([text(words), row(*buttons)], pings=user_ids)


def offer_hosting(say: Wording, table: TableView) -> Screen:
    words = say("Only the host can do that, and they have gone quiet. You can take their place.")
    return notice(words, button(say("Become host"), press("host", table.id), ButtonStyle.primary))


def voted_to_stop(say: Wording, table: TableView, moderator: bool) -> Screen:
    votes, needed = table.stop_votes
    words = say.plural(
        "Your vote is in, and lapses at the next deal. It takes {n} more to stop.",
        "Your vote is in, and lapses at the next deal. It takes {n} more votes to stop.",
        needed - votes,
    )
    cancel = button(say("Cancel match"), press("ask-cancel", table.id), ButtonStyle.danger)
    withdraw = button(say("Withdraw vote"), press("unvote", table.id))
    return notice(words, my_hand(say, table), withdraw, cancel if moderator else None)


def confirm_cancel(say: Wording, table: TableView) -> Screen:
    words = say("Cancel this match? It will have no result, and everyone will see your name on it.")
    return notice(
        words,
        button(say("Yes, cancel it"), press("cancel-match", table.id), ButtonStyle.danger),
        button(say("No"), press("keep-match", table.id)),
    )


def my_hand(say: Wording, table: TableView) -> Part:
    return button(say("My hand"), press("hand", table.id), ButtonStyle.primary)


def confirm_forget(say: Wording) -> Screen:
    words = say(
        "This erases your name, results and ratings from this bot, **in every server**, "
        "and takes you out of any match you are in. It cannot be undone."
    )
    erase = button(say("Erase my data"), press("forget"), ButtonStyle.danger)
    return notice(words, erase, button(say("Cancel"), press("cancel")))


def missing_permissions(say: Wording, missing: list[str]) -> Screen:
    if missing == [THREAD_MEMBER]:
        return notice(
            say("I can't post in this private thread. Mention me here once, and that lets me in.")
        )
    words = say(
        "I lack a permission here: **{permissions}**. You can play on, but after a quiet spell "
        "the table waits for someone's tap. A moderator can grant it in the channel's settings.",
        permissions=permission_names(say, missing),
    )
    return notice(words)


def permission_names(say: Wording, permissions: Sequence[str]) -> str:
    names = {
        "view_channel": say("View Channel"),
        "send_messages": say("Send Messages"),
        "send_messages_in_threads": say("Send Messages in Threads"),
        "create_public_threads": say("Create Public Threads"),
    }
    return ", ".join(names[name] for name in permissions)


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
