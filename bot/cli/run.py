"""`crazy8 run`: get a token if there is none, and run the bot."""

import asyncio
import os
import sys
from pathlib import Path

import typer

from bot.cli.problems import reported


def run() -> None:
    """Start the bot."""
    from bot.running import run_until_stopped
    from bot.settings import Problem, Settings
    from bot.startup import NO_TOKEN

    with reported():
        settings = Settings.load()
        asked = settings.token is None
        if asked:
            if not sys.stdin.isatty():
                raise Problem(f"{NO_TOKEN}\nTo try the game with no token: crazy8 demo")
            if not (token := _ask_for_token()):
                from bot.cli.demo import demo

                demo()
                return
            os.environ["DISCORD_TOKEN"] = token
            settings = Settings.load()
        # Saved only once Discord accepts it, so that a bad paste is simply asked for again.
        asyncio.run(run_until_stopped(settings, _save_token if asked else None))


def _ask_for_token() -> str:
    from bot.startup import WHERE_TOKENS_ARE

    print(f"crazy8 needs a bot token.\n{WHERE_TOKENS_ARE}\n")
    question = "Paste the token (it stays hidden), or press Enter to try the demo without one"
    token: str = typer.prompt(question, default="", show_default=False, hide_input=True)
    return token.strip().strip("\"'")


def _save_token(token: str) -> None:
    from dotenv import set_key

    from bot.settings import ENV_FILE

    try:
        Path(ENV_FILE).touch(mode=0o600)
        set_key(ENV_FILE, "DISCORD_TOKEN", token, quote_mode="never")
        print(f"The token is saved in {Path(ENV_FILE).resolve()}")
    except OSError as error:
        print(f"The token could not be saved ({error.strerror}); set DISCORD_TOKEN next time.")
