"""Whether players are being heard, and since and until when."""

import logging
import time
from dataclasses import dataclass, field
from typing import Literal

Part = Literal["storage", "telegram"]

_TROUBLES = {
    "storage": "cannot write to the database (%s); updates and clocks wait",
    "telegram": "cannot get updates (%s); clocks wait",
}

log = logging.getLogger(__name__)


@dataclass
class Health:
    started: float = field(default_factory=time.time)
    heard_since: float = field(default_factory=time.time)
    """Since when players have been able to move. No clock runs out sooner than a turn after it."""
    heard_until: float = 0
    """Whatever was sent before this has been applied. No clock runs out any later than it."""
    telegram_offset: float | None = None
    """Telegram's clock less `time.monotonic()`, which holds when the host's clock is set."""
    trouble: dict[Part, str] = field(default_factory=dict)
    """What keeps updates from being applied just now."""

    def telegram_time(self) -> float:
        offset = self.telegram_offset
        return time.time() if offset is None else time.monotonic() + offset

    def note(self, where: Part, cause: str) -> None:
        """Record a trouble, and log it once however long it lasts."""
        if self.trouble.get(where) != cause:
            level = logging.ERROR if where == "storage" else logging.WARNING
            log.log(level, _TROUBLES[where], cause)
        self.trouble[where] = cause
