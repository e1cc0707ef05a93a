"""`crazy8 doctor`: print what a check-up finds."""

import asyncio
import textwrap

import typer


def doctor() -> None:
    """Check the settings, database, token and commands, and say how to fix each."""
    if not asyncio.run(_report()):
        raise typer.Exit(1)


async def _report() -> bool:
    from bot.host.doctor import Verdict, findings

    colours = {Verdict.OK: "green", Verdict.NOTE: "yellow", Verdict.FAULT: "red"}
    well = True
    async for verdict, subject, text in findings():
        words = textwrap.indent(text, " " * 16).lstrip()
        typer.echo(f"{typer.style(f'{verdict:6}', fg=colours[verdict])}{subject:10}{words}")
        well &= verdict is not Verdict.FAULT
    return well
