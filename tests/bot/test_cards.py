"""The deck as emoji."""

from bot.ui.emoji import DRAWINGS


def uploads(room):
    return [r for r in room.env.http_requests if r.method == "POST" and r.path.endswith("/emojis")]


async def test_the_deck_is_uploaded_once_and_a_missing_card_alone_is_sent_again(room):
    assert len(uploads(room)) == len(DRAWINGS) == 59
    await room.restart()
    assert len(uploads(room)) == 59
    room.env.backend.delete_application_emoji(room.bot.card_emoji.ids["card_8S"])
    await room.restart()
    assert [upload.json["name"] for upload in uploads(room)[59:]] == ["card_8S"]


async def test_emoji_go_beside_labels_and_the_top_card_is_large_with_alt_text(room):
    await room.deal(2)
    await room.rig("KH 2C", "5S 5H", top="7H", stock="3D")
    await room.press(room.ann, "K♥")
    emoji = room.bot.card_emoji.ids
    assert room.hand(room.ann).buttons[0]["emoji"]["name"] == "card_2C"
    assert f"<:card_KH:{emoji['card_KH']}>" in room.table().markup
    (large,) = [part for part in room.table().parts if "media" in part]
    assert str(emoji["card_KH"]) in large["media"]["url"] and "K♥" in large["description"]
    assert not any(seen.message.attachments for seen in room.seen_by(room.ann))


async def test_a_refused_emoji_sends_the_same_message_in_text(room):
    await room.deal(2)
    await room.rig("KH 2C", "5S 5H", top="7H", stock="3D")
    room.env.inject_error("POST", "/interactions/*", status=400, code=50035)
    await room.press(room.ann, "K♥")
    hand = room.hand(room.ann)
    assert hand.cards == ["2♣"] and "Ann played K♥" in hand.text and "card_" not in str(hand.parts)
    assert room.bot.card_emoji.ids == {}
    await room.press(room.ben, "5♥")
    await room.env.advance_time(3601)
    assert len(room.bot.card_emoji.ids) == 59
