"""The errors that stop the program."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal


class HostError(Exception):
    """Something only the host can put right. The message is one line that names the cause."""


class BadSetting(HostError):
    def __init__(self, name: str, message: str) -> None:
        super().__init__(message)
        self.name = name


class BadDatabase(HostError):
    def __init__(self, fault: Literal["foreign", "newer", "damaged"], message: str) -> None:
        super().__init__(message)
        self.fault = fault


@contextmanager
def explained(doing: str) -> Iterator[None]:
    """Turn a failure of the disk or of SQLite into "cannot DOING: cause"."""
    try:
        yield
    except OSError as error:
        raise HostError(f"cannot {doing}: {error.strerror or error}") from None
    except sqlite3.Error as error:
        raise HostError(f"cannot {doing}: {error}") from None
