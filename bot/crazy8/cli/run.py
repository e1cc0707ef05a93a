"""`crazy8 run`: get a token if there is none, and run the bot."""

import os
import signal
import sys
from getpass import getpass
from pathlib import Path

from crazy8.cli.problems import load_settings, reported, run_async


def run() -> None:
    """Start the bot."""
    # Nothing is open yet, and an exception raised inside an import can come out as a traceback.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: os._exit(0))

    from crazy8.host import collector, frugal

    frugal.return_freed_memory()
    with collector.loading_for_good():
        from crazy8.host.env_file import read_settings
        from crazy8.host.running import run_until_stopped
        from crazy8.host.startup import NO_TOKEN
        from crazy8.settings import Problem

    with reported():
        settings = load_settings()
        asked = settings.token is None
        if asked:
            if not sys.stdin.isatty():
                raise Problem(
                    f"{NO_TOKEN}\nTo try the game with no token: make demo, or crazy8 demo"
                )
            for number in (signal.SIGINT, signal.SIGTERM):  # The prompt must turn echo back on.
                signal.signal(number, signal.default_int_handler)
            if not (token := _ask_for_token()):
                from crazy8.cli.demo import demo

                demo()
                return
            os.environ["DISCORD_TOKEN"] = token
            settings = read_settings()
        # Saved only once Discord accepts it, so that a bad paste is simply asked for again.
        run_async(run_until_stopped(settings, _save_token if asked else None))


def _ask_for_token() -> str:
    from crazy8.host.startup import WHERE_TOKENS_ARE

    print(f"crazy8 needs a bot token.\n{WHERE_TOKENS_ARE}\n")
    question = "Paste the token (it stays hidden), or press Enter to try the demo without one"
    try:
        return getpass(f"{question}: ").strip().strip("\"'")
    except (KeyboardInterrupt, EOFError):
        sys.exit("\nAborted.")
    except UnicodeDecodeError:
        sys.exit("\nThat holds an odd character. Copy the token again.")


def _save_token(token: str) -> None:
    from dotenv import set_key

    from crazy8.host.env_file import ENV_FILE

    path = Path(ENV_FILE).resolve()
    try:
        path.touch()
        path.chmod(0o600)  # A copy of .env.example is readable by everyone.
        set_key(path, "DISCORD_TOKEN", token, quote_mode="never")
        print(f"The token is saved in {path}")
    except OSError as error:
        print(f"The token could not be saved ({error.strerror}); set DISCORD_TOKEN next time.")
