"""Database URLs as people paste them, turned into what our drivers take."""

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

DRIVERS = {
    "sqlite": "sqlite",
    "postgresql": "postgresql+psycopg",
    "postgres": "postgresql+psycopg",
}
TLS_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")  # Weakest first.
# Hosting companies add these for other clients' pools. None of them bears on security.
POOL_HINTS = ("pgbouncer", "connection_limit", "pool_timeout", "supa")


def driver_url(text: str) -> URL:
    """A SQLite or PostgreSQL URL with our driver, or a `ValueError` that quotes no secret."""
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):  # Their words could quote a password.
        raise ValueError(
            "must be a URL, as in sqlite:///data/crazy8.db or postgresql://user:password@host/name"
        ) from None
    if "@" in f"{url.host}{url.database}" and url.password:
        raise ValueError("must have any @ in its password written as %40")
    backend = url.get_backend_name()
    if backend not in DRIVERS:
        raise ValueError("must start with sqlite:/// or postgresql://")
    url = url.set(drivername=DRIVERS[backend])
    if backend != "sqlite":
        return _for_libpq(url)
    if url.host or url.username or url.port or url.query:
        raise ValueError("must be three slashes and a path, as in sqlite:///data/crazy8.db")
    if url.database in (None, "", ":memory:"):
        raise ValueError("must name a file, as in sqlite:///data/crazy8.db")
    return url


def _for_libpq(url: URL) -> URL:
    """Every other option is left for libpq, which either applies it or refuses to connect."""
    options = url.normalized_query
    for name, values in options.items():
        if len(set(values)) > 1 and name not in ("host", "port"):
            raise ValueError(f"gives {name[:30]} two different values; keep one")
    asked = [*options.get("ssl", ()), *options.get("sslmode", ())]  # asyncpg's name, and libpq's.
    modes = ["require" if mode == "true" else mode.replace("_", "-") for mode in asked]
    if not set(modes) <= set(TLS_MODES):
        raise ValueError(f"must have an sslmode from: {', '.join(TLS_MODES)}")
    kept = {
        name: values if name in ("host", "port") and len(values) > 1 else values[0]
        for name, values in options.items()
        if name not in ("ssl", *POOL_HINTS)
    }
    if modes:
        kept["sslmode"] = max(modes, key=TLS_MODES.index)
    return url.set(query=kept)
