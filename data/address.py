"""`DATABASE_URL`, as hosts spell it."""

from dataclasses import dataclass
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

from data.errors import StoreError

DEFAULT_URL = "sqlite:///shardkeeper.db"
# Options for other clients, which asyncpg would hand to the server as settings.
_FOREIGN_OPTIONS = ("channel_binding", "connect_timeout", "connection_limit", "pgbouncer", "pool_timeout", "schema")


@dataclass(frozen=True)
class Address:
    """Either a SQLite file or a PostgreSQL connection string."""

    path: Path | None = None
    dsn: str | None = None

    def __str__(self) -> str:
        """Safe to log: it has no user name or password."""
        if self.dsn is None:
            return f"SQLite file {self.path}"
        parts = urlsplit(self.dsn)
        return f"PostgreSQL at {parts.netloc.rpartition('@')[2]}{parts.path}"

    __repr__ = __str__


def parse_address(url: str) -> Address:
    scheme, _, rest = url.partition("://")
    family = scheme.lower().partition("+")[0]
    if family == "sqlite" and rest.startswith("/") and rest[1:] not in ("", ":memory:"):
        return Address(path=Path(rest[1:]).expanduser())
    if family not in ("postgres", "postgresql"):
        raise StoreError("DATABASE_URL must look like sqlite:///shardkeeper.db or postgres://user:password@host/name.")
    try:
        parts = urlsplit(f"postgresql://{rest}")
        _ = parts.port
    except ValueError:
        raise StoreError("DATABASE_URL has a bad host or port. Percent-encode any / # or ? in the password.") from None
    options = {name: value for name, value in parse_qsl(parts.query) if name not in _FOREIGN_OPTIONS}
    if ssl := options.pop("ssl", None):
        options.setdefault("sslmode", {"true": "require", "false": "disable"}.get(ssl, ssl))
    query = f"?{urlencode(options)}" if options else ""
    return Address(dsn=f"postgresql://{parts.netloc}{parts.path}{query}")
