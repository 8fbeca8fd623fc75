"""A person's quiet hours, in which the clock of a slow game stands still."""

from collections.abc import Iterator
from datetime import datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from msgspec import Struct

DAY_MINUTES = 24 * 60
LONGEST_HOURS = 14


class QuietHours(Struct, frozen=True):
    """From `start` to `end`, in minutes after midnight in the IANA time zone `zone`."""

    start: int
    end: int
    zone: str

    @property
    def allowed(self) -> bool:
        """A limit on their length keeps anyone from holding a game up for good."""
        return 0 < (self.end - self.start) % DAY_MINUTES <= LONGEST_HOURS * 60

    def after(self, moment: float, seconds: float = 0) -> float:
        """When `seconds` of waking time have passed since `moment`."""
        for start, end in self.spans(moment):
            if moment + seconds < start:
                break
            seconds -= max(0, start - moment)
            moment = end
        return moment + seconds

    def waking_seconds(self, since: float, until: float) -> float:
        seconds = until - since
        for start, end in self.spans(since):
            if start >= until:
                break
            seconds -= min(end, until) - max(start, since)
        return seconds

    def spans(self, moment: float) -> Iterator[tuple[float, float]]:
        """Every quiet span that ends after `moment`, by the wall clock, which may be changed."""
        zone = ZoneInfo(self.zone)
        midnight = datetime.combine(datetime.fromtimestamp(moment, zone).date(), time(), zone)
        for day in count(-1):
            start = midnight + timedelta(days=day, minutes=self.start)
            end = start + timedelta(minutes=(self.end - self.start) % DAY_MINUTES)
            if end.timestamp() > max(moment, start.timestamp()):
                yield start.timestamp(), end.timestamp()
