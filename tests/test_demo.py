"""`crazy8 demo` as a newcomer meets it: the real process, played in a real browser."""

import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.async_api import async_playwright, expect

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PATIENCE = 60_000  # Milliseconds. Less than a turn, so the clock never moves for the test.
IDLE = "simcordPreview.ready && !simcordPreview.pendingAction"

needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="no Chromium on PATH")
expect.set_options(timeout=PATIENCE)


@contextmanager
def running_demo(folder, stop=signal.SIGTERM):
    """Gives its address, and checks that it ends cleanly and leaves nothing behind."""
    (folder / ".env").write_text("CRAZY8_TURN_SECONDS=never\n")  # Fatal, if it were read.
    process = subprocess.Popen(
        [sys.executable, "-m", "bot", "demo", "--no-browser"],
        cwd=folder,
        env=os.environ | {"TMPDIR": str(folder), "PYTHONUNBUFFERED": ""},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )
    try:
        address = re.search(r"http://127\.0\.0\.1:\d+/#\S+", process.stdout.readline())
        assert address, process.stderr.read()
        yield address[0]
        process.send_signal(stop)
        _, errors = process.communicate(timeout=PATIENCE / 1000)
        assert (process.returncode, errors) == (0, "")
        assert [path.name for path in folder.iterdir()] == [".env"]
    finally:
        process.kill()
        process.wait()


@pytest.fixture
async def visitor(tmp_path):
    with running_demo(tmp_path) as address:
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
            page = await browser.new_page(viewport={"width": 760, "height": 1400})
            page.set_default_timeout(PATIENCE)
            await page.goto(address)
            yield Visitor(page, address)
            await browser.close()


class Visitor:
    def __init__(self, page, address):
        self.page, self.address = page, address
        self.messages = page.locator("article.channel-message")
        self.hand = self.messages.filter(has=self.button("Refresh")).last

    def button(self, label):
        return self.page.get_by_role("button", name=label, exact=True)

    async def idle(self):
        # The page's own policy forbids the `eval` that wait_for_function needs.
        for _ in range(PATIENCE // 20):
            if await self.page.evaluate(f"Boolean(window.simcordPreview && {IDLE})"):
                return
            await self.page.wait_for_timeout(20)
        raise AssertionError("the page stayed busy")

    async def click(self, target):
        """Returns what the demo answered."""
        await self.idle()
        async with self.page.expect_response("**/api/action") as answer:
            await target.click()
        receipt = await (await answer.value).json()
        assert receipt["settlement"] == "settled", receipt
        await self.idle()
        return receipt

    async def command(self, name, **choices):
        await self.idle()
        await self.page.get_by_role("textbox", name="Message").press_sequentially(f"/crazy8 {name}")
        await self.page.get_by_role("option", name=f"/crazy8 {name}").click()
        for option, choice in choices.items():
            await self.page.get_by_role("option", name=option).click()
            await self.page.get_by_role("option", name=choice).click()
        await self.click(self.button("Send"))

    async def sit_as(self, name):
        await self.page.get_by_label("Viewing as").select_option(label=name)
        await self.idle()


@needs_chromium
async def test_a_quick_round_against_computers_reaches_the_leaderboard(visitor):
    page, hand = visitor.page, visitor.hand
    await visitor.command("start", rules="Quick round")
    for _ in range(3):  # With several, somebody is out after only a few of our turns.
        await visitor.click(visitor.button("Add computer"))
    await visitor.click(visitor.button("Deal"))

    await expect(hand).to_contain_text("Your turn")
    await expect(hand.locator("time.discord-timestamp")).to_have_text("in 2 minutes")
    for picture in (hand.get_by_alt_text("Top card"), hand.locator(".button-emoji img").last):
        await expect(picture).to_have_js_property("naturalWidth", 128)

    # Nothing is pressed between this move and the computer's.
    await visitor.click(visitor.button("Draw"))
    await expect(hand).to_contain_text(re.compile(r"Red drew.*🤖 \w+ (played|drew)", re.S))

    won = visitor.button("Rematch")
    # The hand lights up whatever can be done next: a card, a suit, or else Draw.
    move = hand.locator(".button-style-1:enabled").first
    while True:
        await expect(won.or_(move).first).to_be_visible()
        if await won.count():
            break
        await visitor.click(move)
    await expect(page.get_by_alt_text("The hands at the end of the round")).to_be_visible()

    await visitor.command("leaderboard")
    await expect(visitor.messages.last).to_contain_text(
        re.compile("Leaderboard.*Red.*1 match", re.S)
    )


@needs_chromium
async def test_seats_can_be_switched_and_a_click_on_an_old_page_still_lands(visitor):
    page = visitor.page
    await visitor.command("start")
    await visitor.sit_as("Blue")
    await expect(visitor.hand).to_have_count(0)

    # Red adds a computer in another tab, while this one is kept from hearing of it.
    held = []
    await page.route("**/api/state", lambda route: held.append(route))
    other = Visitor(await page.context.browser.new_page(), visitor.address)
    await other.page.goto(visitor.address)
    await other.click(other.button("Add computer"))
    async with page.expect_response("**/api/action") as answer:
        await visitor.button("Join").click()
    assert (await (await answer.value).json())["acknowledgement"] == "acknowledged"
    await expect(other.messages.first).to_contain_text(re.compile("Red.*🤖.*Blue", re.S))


@needs_chromium
async def test_the_settings_show_the_clock_in_force(visitor):
    await visitor.command("settings")
    await expect(visitor.messages.last).to_contain_text("2 minutes a turn", use_inner_text=True)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send a process Ctrl-C")
def test_it_serves_its_page_until_ctrl_c(tmp_path):
    direct = build_opener(ProxyHandler({}))
    with running_demo(tmp_path, signal.SIGINT) as address, direct.open(address) as page:
        assert b"Viewing as" in page.read()
