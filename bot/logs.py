"""Logging that never holds a secret, whichever library writes the line."""

import logging
import re
from collections.abc import Iterable

# An interaction's token can post as the bot for 15 minutes, and it shows in the addresses of failed requests.
_INTERACTION_TOKEN = re.compile(r"(/(?:interactions|webhooks)/\d+/)[\w.\-]+")
_URL_PASSWORD = re.compile(r"(://[^/\s:@]*:)[^\s/]+(?=@)")


class RedactingFormatter(logging.Formatter):
    def __init__(self, secrets: Iterable[str | None]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = [secret for secret in secrets if secret]

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret in self._secrets:
            text = text.replace(secret, "[hidden]")
        return _URL_PASSWORD.sub(r"\1[hidden]", _INTERACTION_TOKEN.sub(r"\1[hidden]", text))


def start_logging(token: str | None, level: int = logging.INFO) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter([token]))
    logging.basicConfig(level=level, handlers=[handler], force=True)
    for chatty in ("alembic", "discord"):
        logging.getLogger(chatty).setLevel(logging.WARNING)
    # The pool logs a traceback for each broken connection, which the store reports in a line.
    logging.getLogger("sqlalchemy.pool").setLevel(logging.CRITICAL)
