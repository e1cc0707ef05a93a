"""`crazy8 demo`: play in a browser, with no token and no Discord."""

import asyncio
from importlib.util import find_spec
from typing import Annotated

import typer

from bot.cli.problems import reported

NO_EXTRA = (
    "The demo needs the `demo` extra. In crazy8's folder, run `make demo`, "
    "or install it with: pip install '.[demo]'"
)


def demo(
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
) -> None:
    """Try the game in a browser, with no token."""
    from bot.host.settings import Problem

    with reported():
        if not all(map(find_spec, ("simcord", "markdown_it", "linkify_it", "regex"))):
            raise Problem(NO_EXTRA)
        from bot.demo.server import serve_until_stopped

        asyncio.run(serve_until_stopped(open_browser=not no_browser))
