"""Turning a screen into the arguments that discord.py sends."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from io import BytesIO
from typing import Any

import discord
from discord import ButtonStyle, ComponentType, ui

from crazy8.ui.components import DIMMED, Part, Screen

Arguments = dict[str, Any]
Form = Callable[[Screen], Arguments]  # Either `sending` or `editing`.

_ROW, _BUTTON = ComponentType.action_row.value, ComponentType.button.value
_TEXT = ComponentType.text_display.value
_STYLES = {style.value: style for style in ButtonStyle}
_NOBODY = discord.AllowedMentions.none()


def sending(screen: Screen) -> Arguments:
    """For any of discord.py's ways to send a message."""
    if screen.pings:
        words, *controls = screen.parts
        mentions, view = discord.AllowedMentions.none(), _plain_view(controls)
        mentions.users = list(map(discord.Object, screen.pings))
        return {"content": words["content"], "view": view, "allowed_mentions": mentions}
    files = {"files": _files(screen)} if screen.attachment else {}
    return {"view": _layout(screen), "allowed_mentions": _NOBODY, **files}


def editing(screen: Screen) -> Arguments:
    """For any of its ways to edit a message. An edit notifies nobody."""
    return {
        "content": None,  # Discord refuses to turn a ping into a layout unless this is cleared.
        "view": _layout(screen),
        "attachments": _files(screen),
        "allowed_mentions": _NOBODY,
    }


def take_apart(sent: Arguments) -> None:
    """A view and its items refer to each other, and would wait for the garbage collector."""
    items = sent["view"].children
    sent["view"].clear_items()
    for item in items:
        if isinstance(item, (ui.ActionRow, ui.Container)):
            item.clear_items()


def _files(screen: Screen) -> list[discord.File]:
    attached = screen.attachment
    return [discord.File(BytesIO(attached.data), attached.name)] if attached else []


def _layout(screen: Screen) -> ui.LayoutView:
    parts, boxed = screen.parts, len(screen.parts)
    while boxed > 1 and parts[boxed - 1]["type"] == _ROW:
        boxed -= 1
    view = ui.LayoutView(timeout=None)
    view.add_item(ui.Container(*map(_item, parts[:boxed]), accent_colour=screen.colour))
    for part in parts[boxed:]:
        view.add_item(_item(part))
    view.stop()  # That keeps it out of discord.py's store of views.
    return view


def _plain_view(controls: Sequence[Part]) -> ui.View:
    view = ui.View(timeout=None)
    for number, each in enumerate(controls):
        for item in map(_item, each["components"]):
            item.row = number
            view.add_item(item)
    view.stop()
    return view


def _item(part: Part) -> ui.Item[Any]:
    if (kind := part["type"]) == _BUTTON:
        return _button(part)
    if kind == _ROW:
        return ui.ActionRow(*map(_item, part["components"]))
    if kind == _TEXT:
        return ui.TextDisplay(part["content"])
    match ComponentType(kind):
        case ComponentType.separator:
            return ui.Separator()
        case ComponentType.media_gallery:
            item = discord.MediaGalleryItem(part["url"], description=part["description"])
            return ui.MediaGallery(item)
        case ComponentType.file:
            return ui.File(part["url"])
    return _menu(part)


def _button(part: Part) -> ui.Button[Any]:
    custom_id, emoji = part.get("custom_id"), part.get("emoji")
    picture = (emoji["name"], emoji["id"]) if emoji else None
    if custom_id and custom_id.startswith(DIMMED):
        return _dimmed(part["label"], custom_id, picture)
    return ui.Button(
        style=_STYLES[part["style"]],
        label=part["label"],
        custom_id=custom_id,
        url=part.get("url"),
        disabled=part.get("disabled", False),
        emoji=picture and _emoji(*picture),
    )


@lru_cache(maxsize=512)
def _dimmed(label: str, custom_id: str, picture: tuple[str, int] | None) -> ui.Button[Any]:
    """Most of a hand's buttons are these. They never change, so all views share them."""
    emoji = picture and _emoji(*picture)
    return ui.Button(label=label, custom_id=custom_id, disabled=True, emoji=emoji)


@lru_cache(maxsize=128)
def _emoji(name: str, emoji_id: int) -> discord.PartialEmoji:
    return discord.PartialEmoji(name=name, id=emoji_id)


def _menu(part: Part) -> ui.Item[Any]:
    common: dict[str, Any] = {
        "custom_id": part["custom_id"],
        "placeholder": part["placeholder"],
        "min_values": part.get("min_values", 1),
        "max_values": part.get("max_values", 1),
    }
    chosen = list(map(discord.Object, part.get("default_ids", ())))
    match ComponentType(part["type"]):
        case ComponentType.user_select:
            return ui.UserSelect(**common)
        case ComponentType.role_select:
            return ui.RoleSelect(default_values=chosen, **common)
        case ComponentType.channel_select:
            kinds = part["channel_types"]
            return ui.ChannelSelect(channel_types=kinds, default_values=chosen, **common)
    return ui.Select(options=[discord.SelectOption(**each) for each in part["options"]], **common)
