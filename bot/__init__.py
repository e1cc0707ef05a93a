"""The Discord bot, and the command line that runs it."""
