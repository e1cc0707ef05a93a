"""How to install an optional part, in words that work in any folder."""

import sys
from importlib.util import find_spec

# These repeat pyproject.toml, which an installed package does not have. A test compares them.
EXTRAS = {
    "demo": ["simcord[preview]>=3.2.1,<3.3"],
    "postgres": ["psycopg[binary]>=3.3.11,<4", "sqlalchemy[asyncio]"],
}


def install_command(extra: str) -> str:
    """It names this very Python, since the `pip` on the path may belong to another."""
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    pip = f"{python} -m pip install" if find_spec("pip") else f"uv pip install --python {python}"
    return " ".join([pip, *(f'"{package}"' for package in EXTRAS[extra])])
