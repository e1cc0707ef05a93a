"""What Discord accepts in a message, and whom a message pings."""

import re

from .world import COMPONENTS_V2, LOADING, Refusal

ROW, BUTTON, SELECT, SECTION, TEXT, THUMBNAIL, GALLERY, FILE = 1, 2, 3, 9, 10, 11, 12, 13
USER_SELECT, CHANNEL_SELECT = 5, 8
LINK = 5  # A style of button.
MENTION = re.compile(r"<@([!&]?)(\d+)>|@everyone|@here")


def require(condition, complaint):
    if not condition:
        raise Refusal(400, 50035, f"Invalid Form Body: {complaint}")


def flatten(components, into):
    for component in components:
        into.append(component)
        if "components" in component:
            flatten(component["components"], into)
        if "accessory" in component:
            into.append(component["accessory"])
    return into


def check(message, emojis):
    """Refuse a message that breaks a limit; otherwise return its text and its controls."""
    parts = flatten(message["components"], [])
    texts, controls = [], []
    for number, part in enumerate(parts, 1):
        part.setdefault("id", number)
        kind = part["type"]
        if kind == BUTTON:
            require(part.get("label") or part.get("emoji"), "a button needs a label or an emoji")
            require(len(part.get("label") or "") <= 80, "a label is over 80 characters")
            check_emoji(part, emojis)
            check_link(part)
            controls.append(part)
        elif kind in (USER_SELECT, CHANNEL_SELECT):
            most = part.get("max_values", 1)
            require(len(part.get("default_values", ())) <= most <= 25, "a select takes too many")
            controls.append(part)
        elif kind == TEXT:
            require(part["content"], "a text display is empty")
            texts.append(part["content"])
        elif kind == ROW:
            row = part["components"]
            require(1 <= len(row) <= 5, "a row holds 1 to 5 buttons")
            require(len(row) == 1 or all(c["type"] == BUTTON for c in row), "a select fills a row")
        elif kind == SELECT:
            require(1 <= len(part["options"]) <= 25, "a select holds 1 to 25 options")
            require(part.get("max_values", 1) <= len(part["options"]), "max_values is too high")
            for option in part["options"]:
                lengths = (len(option.get(key) or "") for key in ("label", "value", "description"))
                require(max(lengths) <= 100, "an option is over 100 characters")
                check_emoji(option, emojis)
            controls.append(part)
        elif kind == SECTION:
            require(1 <= len(part["components"]) <= 3, "a section holds 1 to 3 texts")
        elif kind in (THUMBNAIL, GALLERY, FILE):
            attached = {f"attachment://{file['filename']}" for file in message["attachments"]}
            for item in part.get("items", [part]):
                url = (item.get("media") or item["file"])["url"]
                require(url in attached or url.startswith("http"), f"{url} is not attached")

    ids = [control["custom_id"] for control in controls if "custom_id" in control]
    require(len(ids) == len(set(ids)), "a custom_id is repeated")
    require(all(1 <= len(each) <= 100 for each in ids), "a custom_id is over 100 characters")
    require(len(message["attachments"]) <= 10, "over 10 files")
    if message["flags"] & COMPONENTS_V2:
        require(not message["content"] and not message["embeds"], "content with Components V2")
        require(len(parts) <= 40, "over 40 components")
        require(sum(map(len, texts)) <= 4000, "over 4000 characters of text")
    else:
        rows = message["components"]
        require(len(rows) <= 5 and all(row["type"] == ROW for row in rows), "needs Components V2")
        require(len(message["content"]) <= 2000, "over 2000 characters of content")
        texts = [message["content"]]
    shown = parts or message["content"] or message["embeds"] or message["attachments"]
    if not shown and not message["flags"] & LOADING:
        raise Refusal(400, 50006, "Cannot send an empty message")
    return "\n".join(texts), controls


def check_link(button):
    needed, barred = ("url", "custom_id") if button["style"] == LINK else ("custom_id", "url")
    require(button.get(needed) and not button.get(barred), f"needs a {needed} and no {barred}")
    if url := button.get("url"):
        require(url.startswith(("http://", "https://", "discord://")), "a link's scheme")
        require(len(url) <= 512, "a link is over 512 characters")


def check_emoji(part, emojis):
    custom = (part.get("emoji") or {}).get("id")
    require(not custom or int(custom) in emojis, "Invalid emoji")


def pinged(text, allowed):
    found = set()
    for mention in MENTION.finditer(text):
        kind = "everyone" if not mention[2] else "roles" if mention[1] == "&" else "users"
        if kind in allowed.get("parse", ()) or mention[2] in map(str, allowed.get(kind, ())):
            found.add(int(mention[2]) if mention[2] else kind)
    return frozenset(found)


def links_a_picture(message):
    parts = flatten(message["components"], [])
    media = [item.get("media") for part in parts for item in part.get("items", [part])]
    return any(each["url"].startswith("http") for each in media if each)
