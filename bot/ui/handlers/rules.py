"""Reading a table's rules, and choosing them."""

from dataclasses import replace
from typing import Any, cast

import discord

from bot.tables.commands import Reason, Refused, Try
from bot.tables.lobby import Choose
from bot.tables.table import Source
from bot.ui.handlers.opening import usual_spec
from bot.ui.handlers.request import Request
from bot.ui.screens import notices, rules
from engine import PRESETS, Rules
from engine.rules import MAX_TARGET


async def explain(request: Request) -> None:
    view = request.view
    table = view if view and not view.ending else await usual_spec(request)
    await request.reply.private(rules.how_to_play(request.say, table.rules, table.turn_seconds))


async def table_panel(request: Request) -> None:
    """The panel is a page of the host's hand, so it is kept up to date and goes at the deal."""
    view, say = request.open_table(), request.say
    try:
        await request.act(Try(Choose()))
    except Refused as refused:
        why = notices.refusal(say, refused.reason)
        screen = rules.how_to_play(say, view.rules, view.turn_seconds, why)
        if refused.reason is Reason.NOT_HOST and view.host_is_silent(request.tables.now()):
            screen = replace(
                screen, parts=[*screen.parts, *notices.offer_hosting(say, view).parts[1:]]
            )
        await request.reply.private(screen)
    else:
        await request.show_page("choose")


async def set_for_table(request: Request, what: str) -> None:
    table = await request.act(Try(Choose()))
    if (values := await chosen_values(request, what)) is None:
        return
    if values == [rules.SERVERS]:
        usual = await usual_spec(request, for_channel=False)
        choice = Choose(usual.rules, usual.turn_seconds, Source.SERVER)
    elif isinstance(chosen := chosen_rules(table.rules, what, values), Rules):
        choice = Choose(rules=chosen)
    else:
        choice = Choose(turn_seconds=chosen)
    await request.act(choice)
    await request.show_page("choose")


def chosen_rules(current: Rules, what: str, values: list[str]) -> Rules | float:
    match what:
        case "preset":
            preset = PRESETS[values[0]]
            # A target that no preset has was set on purpose, and only Quick round overrides it.
            own_target = current.target not in {other.target for other in PRESETS.values()}
            keeps = own_target and preset.target == Rules().target
            return replace(preset, target=current.target) if keeps else preset
        case "switches":
            return rules.switched(current, values)
        case "draw":
            return replace(current, draw=values[0])
        case "target":
            return replace(current, target=int(values[0]))
    return float(values[0])


async def chosen_values(request: Request, what: str) -> list[str] | None:
    """What was chosen or typed, or None if the person has been asked for a number instead."""
    data, say = cast(dict[str, Any], request.interaction.data), request.say
    if request.interaction.type is discord.InteractionType.modal_submit:
        typed = data["components"][0]["component"]["value"].strip()
        if typed.isdecimal() and 1 <= int(typed) <= MAX_TARGET:
            return [typed]
        await request.tell(say("The target is a whole number from 1 to {most}.", most=MAX_TARGET))
        return None
    if what == "target" and data["values"] == [rules.OTHER]:
        modal = discord.ui.Modal(title=say("Target score"), custom_id=data["custom_id"])
        field = discord.ui.TextInput[discord.ui.Modal](custom_id="target", max_length=6)
        label = say("From 1 to {most}", most=MAX_TARGET)
        modal.add_item(discord.ui.Label(text=label, component=field))
        modal.stop()  # Like every screen, it comes back by its id and is not kept in memory.
        await request.reply.modal(modal)
        return None
    return list(data["values"])
