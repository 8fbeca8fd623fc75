"""Logging that holds no token and no secret die, at any level."""

import logging
import sys
import traceback
from types import TracebackType

log = logging.getLogger(__name__)


class _Discreet(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")
        self._secret = token.partition(":")[2]

    def format(self, record: logging.LogRecord) -> str:
        if record.name == "asyncio":
            # After its first line it describes the failed task, exception and all.
            record.msg = str(record.msg).partition("\n")[0]
        return super().format(record).replace(f":{self._secret}", ":<token>")

    def formatException(
        self,
        ei: tuple[type[BaseException], BaseException, TracebackType | None]
        | tuple[None, None, None],
    ) -> str:
        """Where it happened and its type, but not its message, which may quote dice."""
        return "".join(traceback.format_tb(ei[2])) + (ei[0].__name__ if ei[0] else "")


def start_logging(level: str, token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Discreet(token))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("telegram_bot").setLevel(level)
    # python-telegram-bot logs message texts and raw replies.
    logging.getLogger("telegram").setLevel(logging.CRITICAL + 1)
    # These two would print an exception's message.
    logging.raiseExceptions = False
    sys.excepthook = lambda *error: log.critical("stopped by a fault", exc_info=error)
