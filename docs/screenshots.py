"""Photographs every screen of the real bot on SimCord: `make screenshots`.

The sheets and the hero go to docs/images; the single shots to a temporary folder.
"""

import asyncio
import shutil
import sys
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw, ImageFilter, ImageFont
from playwright.async_api import async_playwright, expect

from bot.demo.server import LivePreview, seat_players, simulated
from bot.ui.art.deck import face
from docs.scenes import NAMES, Club, scenes
from engine import Card
from tests.test_demo import CHROMIUM, OFFLINE, Visitor

IMAGES = Path(__file__).parent / "images"
SHOTS = Path(tempfile.gettempdir()) / "crazy8-screenshots"
WIDTHS = {"phone": 360, "desktop": 720, "hero": 610}
HEROES = ("table, after an eight", "hand, on turn")
COLUMNS = {"phone": 6, "desktop": 4}
SCALE = 2
CHAT, FELT, DARK_FELT = "#313338", "#1c7a4d", "#0a3524"


async def photograph():
    """Each screen's picture, by width and name, as the first player sees it."""
    shots = {width: {} for width in WIDTHS}
    async with simulated() as (env, assets), async_playwright() as playwright:
        channel, people = seat_players(env, NAMES)
        await env.settle()
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        async with LivePreview(env, channel, people, assets) as preview:
            visitors = {}
            for width, pixels in WIDTHS.items():
                viewport = {"width": pixels, "height": 1300}
                page = await browser.new_page(viewport=viewport, device_scale_factor=SCALE)
                await page.goto(preview.url)
                visitors[width] = Visitor(page, preview.url)
                await visitors[width].idle()
            async for name, seen in scenes(Club(env, channel, people)):
                await preview.refresh()
                widths = WIDTHS if name in HEROES else COLUMNS
                taken = await asyncio.gather(*(_shoot(visitors[w], seen.id) for w in widths))
                for width, shot in zip(widths, taken, strict=True):
                    shots[width][name] = shot
                    shot.save(SHOTS / f"{width}-{name.replace(',', '').replace(' ', '-')}.png")
            await browser.close()
        env.raise_errors()
    return shots


async def _shoot(visitor, message_id):
    async with visitor.page.expect_response("**/api/action"):
        await visitor.page.locator("#refresh").dispatch_event("click")
    await visitor.idle()
    panel = visitor.page.locator(f'article[data-message-id="{message_id}"] .component-container')
    for picture in await panel.locator("img").all():
        await expect(picture).not_to_have_js_property("naturalWidth", 0)
    before, shot = None, await panel.screenshot()
    while shot != before:  # The channel scrolls as its pictures arrive.
        before, shot = shot, await panel.screenshot()
    return Image.open(BytesIO(shot)).convert("RGB")


def sheet(shots, columns):
    """Captioned shots, each put in the column that is shortest so far."""
    gap, caption = 24, 28
    small = {name: shot.reduce(SCALE) for name, shot in shots.items()}
    pitch = max(shot.width for shot in small.values()) + gap
    bottoms, places = [gap] * columns, {}
    for name, shot in small.items():
        column = bottoms.index(min(bottoms))
        places[name] = gap + column * pitch, bottoms[column]
        bottoms[column] += caption + shot.height + gap
    image = Image.new("RGB", (gap + columns * pitch, max(bottoms)), CHAT)
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(17)
    for name, (x, y) in places.items():
        draw.text((x, y), name.capitalize(), "#b5bac1", font)
        image.paste(small[name], (x, y + caption))
    return image


def hero(panels):
    """Three screens on a card table, with the four eights fanned out under the last."""
    gap, margin = 56, 88
    height = max(panel.height for panel in panels) + 2 * margin
    width = sum(panel.width + gap for panel in panels) - gap + 2 * margin
    light = Image.radial_gradient("L").resize((width, height), Image.Resampling.BICUBIC)
    dark, felt = (Image.new("RGB", light.size, colour) for colour in (DARK_FELT, FELT))
    image = Image.composite(dark, felt, light)
    x = margin
    for panel in panels:
        corners = Image.new("L", panel.size)
        ImageDraw.Draw(corners).rounded_rectangle((0, 0, *panel.size), 8 * SCALE, fill=255)
        rounded = panel.copy()
        rounded.putalpha(corners)
        _lay(image, rounded, x, margin)
        x += panel.width + gap
    middle = width - margin - panels[-1].width // 2
    level = (margin + panels[-1].height + height) // 2
    for turn, suit in zip((-3, -1, 1, 3), "SHCD", strict=True):
        card = face(Card(f"8{suit}")).resize((160, 160), Image.Resampling.LANCZOS)
        card = card.rotate(-4 * turn, Image.Resampling.BICUBIC, expand=True)
        x, y = middle + 66 * turn, level + 3 * turn**2 - 22
        _lay(image, card, x - card.width // 2, y - card.height // 2)
    return image


def _lay(image, piece, x, y):
    shadow = Image.new("L", image.size)
    shadow.paste(140, (x, y + 14), piece)
    image.paste("black", mask=shadow.filter(ImageFilter.GaussianBlur(18)))
    image.paste(piece, (x, y), piece)


def main():
    if not CHROMIUM:
        sys.exit("Screenshots need Chromium on PATH.")
    shutil.rmtree(SHOTS, ignore_errors=True)
    SHOTS.mkdir()
    IMAGES.mkdir(exist_ok=True)
    shots = asyncio.run(photograph())
    for width, columns in COLUMNS.items():
        small = sheet(shots[width], columns).quantize(256, Image.Quantize.FASTOCTREE)
        small.save(IMAGES / f"{width}.png", optimize=True)
    panels = [*shots["hero"].values(), shots["phone"]["round summary"]]
    hero(panels).save(IMAGES / "hero.png", optimize=True)
    print(f"The sheets are in {IMAGES}, and the single shots in {SHOTS}")


if __name__ == "__main__":
    main()
