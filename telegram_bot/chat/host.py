"""What every transaction of a running bot shares."""

import time
from dataclasses import dataclass, field

from telegram import User

from telegram_bot.chat.throttle import Throttle
from telegram_bot.config import Config
from telegram_bot.store.records import Chat, Match, Pace
from telegram_bot.store.store import Store
from tutor.text import DEFAULT_LANGUAGE

DAY_TURN_SECONDS = 12 * 3600
LOBBY_TURNS = 10
KEEP_PAUSED_SECONDS = 30 * 24 * 3600


@dataclass
class Host:
    store: Store
    config: Config
    me: User
    throttle: Throttle = field(default_factory=Throttle)
    online_since: float = field(default_factory=time.time)
    """Since when players have been able to move. No clock runs out sooner than a turn after it."""
    outage: float = 0
    """When the last long downtime ended. Boards from before it are posted again."""
    trouble: dict[str, str] = field(default_factory=dict)
    """What keeps updates from being applied just now, under "telegram" or "storage"."""

    @property
    def bot(self) -> str:
        return self.me.username or ""

    def turn_seconds(self, pace: Pace) -> float:
        return DAY_TURN_SECONDS if pace is Pace.DAY else self.config.turn_seconds

    def clock(self, match: Match) -> float:
        return self.turn_seconds(match.settings.pace)

    def lobby_seconds(self, match: Match) -> float:
        return self.clock(match) * (1 if match.settings.pace is Pace.DAY else LOBBY_TURNS)


def language(chat: Chat, fallback: str | None = None) -> str:
    return chat.lang or chat.client_lang or fallback or DEFAULT_LANGUAGE
