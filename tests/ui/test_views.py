"""Screens as discord.py takes them."""

import gc
import weakref

from crazy8.ui.components import Screen, button, dimmed, row, text
from crazy8.ui.views import editing, take_apart


def hand(card):
    return Screen([text(card), row(button(card, f"c8:play:{card}"), dimmed("2♣", "2C.0"))])


async def test_a_sent_view_is_freed_at_once_and_spoils_none_that_shares_a_button_with_it():
    sent, waiting = editing(hand("KH")), editing(hand("QS"))
    before = waiting["view"].to_components()
    texts = [weakref.ref(item) for item in sent["view"].walk_children() if hasattr(item, "content")]
    gc.disable()
    try:
        take_apart(sent)
        assert [each() for each in texts] == [None]
    finally:
        gc.enable()
    assert waiting["view"].to_components() == before
    assert [each["label"] for each in before[1]["components"]] == ["QS", "2♣"]
