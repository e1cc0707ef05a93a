"""`crazy8 demo`: play in a browser, with no token and no Discord."""

import asyncio
from importlib.util import find_spec
from typing import Annotated

import typer

from bot.cli.problems import reported


def demo(
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
) -> None:
    """Try the game in a browser, with no token."""
    from bot.host.extras import install_command
    from bot.host.settings import Problem

    with reported():
        if not all(map(find_spec, ("simcord", "markdown_it", "linkify_it", "regex"))):
            raise Problem(
                f"The demo needs the `demo` extra. Install it:\n{install_command('demo')}"
            )
        from bot.demo.server import serve_until_stopped

        asyncio.run(serve_until_stopped(open_browser=not no_browser))
