"""What the fork server imports once, so that no bot that is forked from it has to."""

import gc
from importlib import import_module

for name in (
    "alembic.command",
    "crazy8.cli.commands",
    "crazy8.host.doctor",
    "crazy8.host.metrics",
    "crazy8.host.running",
    "crazy8.store.postgres",
    "crazy8.ui.art.pictures",
    "pytest",  # Each fork imports the program that asked for it.
    "sqlalchemy.dialects.postgresql",
    "sqlalchemy.dialects.sqlite",
):
    import_module(name)
gc.freeze()
