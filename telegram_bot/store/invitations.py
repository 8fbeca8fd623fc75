"""The codes in the links that lead to a table."""

import secrets
from typing import NamedTuple

from sqlite_utils import Database

PREFIX = "j"
CODE_BYTES = 15
LIFE_SECONDS = 24 * 3600


class Invitation(NamedTuple):
    """It leads to `table_id`. One offered in inline mode has no table until somebody follows it:
    until then it names the person who invites."""

    code: str
    table_id: int | None = None
    user: int | None = None
    name: str | None = None
    expires: float | None = None


class Invitations:
    def __init__(self, db: Database) -> None:
        self._rows = db.table("invitations")

    def find(self, code: str, now: float) -> Invitation | None:
        return self._one("code = ? AND coalesce(expires > ?, 1)", code, now)

    def offer(self, user: int, name: str, now: float) -> str:
        """The code of the person's invitation that has no table yet."""
        code = (self._one("user = ? AND expires > ?", user, now) or Invitation(_new_code())).code
        self._rows.insert(
            Invitation(code, None, user, name, now + LIFE_SECONDS)._asdict(), replace=True
        )
        return code

    def attach(self, table: int, code: str | None = None) -> str:
        """A code that is good for as long as the table's lobby is open."""
        invitation = Invitation(code or _new_code(), table)
        self._rows.insert(invitation._asdict(), replace=True)
        return invitation.code

    def forget(self, user: int) -> None:
        self._rows.delete_where("user = ?", [user])

    def prune(self, now: float) -> None:
        self._rows.delete_where("table_id IS NULL AND expires < ?", [now])

    def _one(self, where: str, *values: object) -> Invitation | None:
        return next((Invitation(**row) for row in self._rows.rows_where(where, values)), None)


def _new_code() -> str:
    """Letters and digits alone, since a chat may take a final - or _ for punctuation."""
    return PREFIX + secrets.token_hex(CODE_BYTES)
