"""A message as plain data, close to Discord's Components V2, and the pieces it is built from.

Screens are never stored in discord.py. Every press reaches `handlers` through `on_interaction`,
and its `custom_id` says all there is to know, so buttons outlive any restart.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Required, TypedDict

import discord
from discord import ButtonStyle, ComponentType

PREFIX = "c8"
DIMMED = f"{PREFIX}:dimmed"
FELT, GOLD, GREY = 0x1F8B4C, 0xF1C40F, 0x80848E
_ATTACHED = ComponentType.media_gallery.value, ComponentType.file.value
_EMOJI = re.compile(r"<:\w+:\d+> ?")


class Emoji(TypedDict):
    """One of the application's own."""

    name: str
    id: int


class _Choice(TypedDict):
    value: str
    label: str
    default: bool
    description: str | None


class Part(TypedDict, total=False):
    """A component. Its `type`, a value of `ComponentType`, says which other keys it has."""

    type: Required[int]
    components: list["Part"]  # For a row.
    content: str  # For a text.
    custom_id: str  # For a menu, and a button that is not a link.
    url: str  # For a link, a picture and a file.
    description: str  # For a picture.
    # For a button:
    style: int
    label: str
    disabled: bool
    emoji: Emoji
    # For a menu:
    placeholder: str
    min_values: int
    max_values: int
    options: list[_Choice]
    channel_types: list[discord.ChannelType]
    default_ids: list[int]


class Attachment(NamedTuple):
    """A file to send with a message."""

    name: str
    data: bytes


class Option(NamedTuple):
    """One choice in a menu."""

    value: str
    label: str
    description: str | None = None


@dataclass(frozen=True, slots=True)
class Screen:
    """A message. Its parts go in a coloured box, except the rows of controls that end it.

    Those go under the box, where a phone has the width for three cards in a row.
    """

    parts: Sequence[Part]
    colour: int = FELT
    attachment: Attachment | None = None
    # With people to notify, it is plain content and buttons: only that gives a notification text.
    pings: Sequence[int] = ()

    def in_text(self) -> "Screen":
        """The same message with none of our emoji."""
        return replace(self, parts=_without_emoji(self.parts))

    @property
    def has_picture(self) -> bool:
        return any(part["type"] == ComponentType.media_gallery.value for part in self.parts)

    def without_attachment(self, instead: str | None = None) -> "Screen":
        """The same message with no picture or file, and with these words where it was."""
        parts = [text(instead) if part["type"] in _ATTACHED else part for part in self.parts]
        return replace(self, parts=[part for part in parts if part != text()], attachment=None)

    def without_picture(self) -> "Screen":
        return self.without_attachment() if self.has_picture else self


def press(action: str, *arguments: object) -> str:
    """A `custom_id`. Those already in Discord must go on meaning the same."""
    return ":".join((PREFIX, action, *map(str, arguments)))


def text(*lines: str | None) -> Part:
    return {"type": ComponentType.text_display.value, "content": "\n".join(filter(None, lines))}


def small(*phrases: str | None) -> str | None:
    return "-# " + " · ".join(filter(None, phrases)) if any(phrases) else None


def divider() -> Part:
    return {"type": ComponentType.separator.value}


def button(
    label: str,
    custom_id: str,
    style: ButtonStyle = ButtonStyle.secondary,
    *,
    enabled: bool = True,
    emoji: Emoji | None = None,
) -> Part:
    part: Part = {
        "type": ComponentType.button.value,
        "style": style.value,
        "label": label,
        "custom_id": custom_id,
        "disabled": not enabled,
    }
    return part | {"emoji": emoji} if emoji else part


def dimmed(label: str, tag: object, emoji: Emoji | None = None) -> Part:
    """A button that cannot be pressed, and is the same at every table. Its tag makes it unique."""
    return button(label, f"{DIMMED}#{tag}", enabled=False, emoji=emoji)


def link(label: str, url: str) -> Part:
    """A button that the client follows by itself. The bot never hears of the press."""
    style = ButtonStyle.link.value
    return {"type": ComponentType.button.value, "style": style, "label": label, "url": url}


def uploaded(emoji: Mapping[str, int], name: str) -> Emoji | None:
    return {"name": name, "id": emoji[name]} if name in emoji else None


def row(*parts: Part | None) -> Part:
    return {"type": ComponentType.action_row.value, "components": list(filter(None, parts))}


def rows(buttons: Sequence[Part], width: int = 5) -> list[Part]:
    return [row(*buttons[start : start + width]) for start in range(0, len(buttons), width)]


def menu(
    custom_id: str,
    placeholder: str,
    options: Iterable[Option],
    chosen: Sequence[str],
    *,
    several: bool = False,
) -> Part:
    listed = [
        _Choice(value=value, label=label, default=value in chosen, description=description or None)
        for value, label, description in options
    ]
    select = _select(ComponentType.string_select, custom_id, placeholder) | {"options": listed}
    return row(select | {"min_values": 0, "max_values": len(listed)} if several else select)


def person_menu(custom_id: str, placeholder: str) -> Part:
    """Discord lists the server's members in it, and its bots too."""
    return row(_select(ComponentType.user_select, custom_id, placeholder))


def channel_menu(
    custom_id: str,
    placeholder: str,
    kinds: Iterable[discord.ChannelType],
    chosen: Iterable[int],
    most: int = 25,
) -> Part:
    """Takes no channel, or up to `most`: by default, as many as Discord allows in one menu."""
    select = _select(ComponentType.channel_select, custom_id, placeholder)
    select |= {"channel_types": list(kinds), "default_ids": list(chosen)}
    return row(select | {"min_values": 0, "max_values": most})


def role_menu(custom_id: str, placeholder: str, chosen: Iterable[int]) -> Part:
    """Takes one role, or none."""
    select = _select(ComponentType.role_select, custom_id, placeholder)
    return row(select | {"default_ids": list(chosen), "min_values": 0})


def _select(kind: ComponentType, custom_id: str, placeholder: str) -> Part:
    return {"type": kind.value, "custom_id": custom_id, "placeholder": placeholder}


def picture(attachment: Attachment, alt: str) -> Part:
    url = f"attachment://{attachment.name}"
    return {"type": ComponentType.media_gallery.value, "url": url, "description": alt[:1024]}


def download(attachment: Attachment) -> Part:
    return {"type": ComponentType.file.value, "url": f"attachment://{attachment.name}"}


def _without_emoji(parts: Sequence[Part]) -> list[Part]:
    bare = []
    for part in parts:
        if "components" in part:
            bare.append(part | {"components": _without_emoji(part["components"])})
        elif "content" in part:
            bare.append(part | {"content": _EMOJI.sub("", part["content"])})
        else:
            bare.append(part.copy())
            bare[-1].pop("emoji", None)
    return bare
