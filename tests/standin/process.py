"""A bot in a process of its own, pointed at the stand-in."""

import asyncio
import json
import os
import re
import signal
import sys
from contextlib import suppress
from pathlib import Path

from tests.seeds import SEED

from .forks import Fork
from .world import snowflake

ROOT = Path(__file__).parents[2]
CRAZY8 = (sys.executable, "-m", "crazy8", "run")
BASELINE = (sys.executable, "-m", "bench.baseline")


class BotProcess:
    """Runs in `folder`, with its database there unless `env` names another.

    As a context manager it is ready on entry and killed on exit. A `forked` one starts far
    sooner, but its imports and its memory are not those of a real start.
    """

    def __init__(self, discord, folder, *, command=CRAZY8, env=None, forked=False):
        self.discord, self.folder, self.command = discord, Path(folder), command
        self.log = self.folder / f"bot-{snowflake()}.log"
        self.process, self.forked = None, forked
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("CRAZY8_", "DISCORD_", "PYTHONDONTWRITEBYTECODE"))
        }
        self.env = inherited | {
            "PYTHONPATH": str(ROOT),
            "PYTHONUNBUFFERED": "1",
            "CRAZY8_OVERLOAD_MS": "0",  # A busy machine must not change what the bot does.
            "DISCORD_TOKEN": discord.add_bot_token(),
            "CRAZY8_API_URL": discord.api_url,
            "CRAZY8_GATEWAY_URL": discord.gateway_url,
            "CRAZY8_DATABASE_URL": f"sqlite:///{self.folder / 'crazy8.db'}",
            **(env or {}),
        }

    async def __aenter__(self):
        try:
            await self.start()
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *error):
        if self.process:
            self.kill()
            await self.process.wait()

    @property
    def pid(self):
        return self.process.pid

    @property
    def output(self):
        """Everything it has printed, across restarts."""
        return self.log.read_text(encoding="utf-8")

    async def spawn(self):
        """Start it without waiting for it to be ready."""
        self._spawned = snowflake()
        with self.log.open("ab") as log:
            if self.forked:
                assert self.command[:2] == (sys.executable, "-m")
                self.process = Fork(self.command[2:], self.folder, self.env, self.log)
                return
            self.process = await asyncio.create_subprocess_exec(
                *self.command,
                cwd=self.folder,
                env=self.env,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    async def start(self):
        """Start it, and wait until commands are registered and all its shards have identified."""
        await self.spawn()
        ready = asyncio.create_task(self.discord.gateway.until(self._ready))
        exited = asyncio.create_task(self.process.wait())
        try:
            await asyncio.wait([ready, exited], timeout=120, return_when=asyncio.FIRST_COMPLETED)
            if not ready.done():
                status = self.process.returncode
                raise RuntimeError(f"the bot never got ready (exit {status}):\n{self.output}")
        finally:
            ready.cancel()
            exited.cancel()

    def _ready(self):
        sessions = [
            session
            for session in self.discord.gateway.connected()
            if session.token == self.env["DISCORD_TOKEN"] and session.id > self._spawned
        ]
        named = re.findall(r"\d+", self.env.get("CRAZY8_SHARD_IDS", ""))
        wanted = len(named) or (sessions[0].shards if sessions else 1)
        return self.discord.commands and len(sessions) >= wanted

    def kill(self):
        """kill -9, at once: safe to call from `StandIn.on_acknowledged`."""
        self._signal(signal.SIGKILL)

    async def stop(self):
        """SIGTERM. Returns the exit status."""
        self._signal(signal.SIGTERM)
        return await self.process.wait()

    async def restart(self):
        """kill -9 if it is still running, then start again."""
        await self.__aexit__()
        await self.start()

    def _signal(self, number):
        # Process.send_signal polls first, which can take the exit status from under asyncio.
        if self.process.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)


class SeededBot(BotProcess):
    """The real bot, with deals that can be replayed and a clock that the test can move."""

    def __init__(self, discord, folder, *, seed=SEED, env=None):
        self._controls = Path(folder) / f"controls-{snowflake()}"
        command = (sys.executable, "-m", "tests.standin.seeded", str(self._controls))
        super().__init__(discord, folder, command=command, env=env, forked=True)
        self._seed, self._starts, self.ahead = seed, 0, 0
        print(f"Deals come from CRAZY8_TEST_SEED={SEED}")

    async def spawn(self):
        self._starts += 1
        self._write_controls()
        await super().spawn()

    async def reseed(self, seed):
        self._seed = seed
        await self.advance_clock(0)

    async def advance_clock(self, seconds):
        """Returns once the bot knows the new time."""
        self.ahead += seconds
        self._write_controls()
        self._signal(signal.SIGUSR1)
        while self._controls.exists():  # noqa: ASYNC110 (Another process gives us no event.)
            await asyncio.sleep(0.001)

    def _write_controls(self):
        self._controls.write_text(json.dumps([f"{self._seed} {self._starts}", self.ahead]))
