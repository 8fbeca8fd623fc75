"""The sandbox's state file."""

import os
from pathlib import Path
from typing import Literal

import msgspec

from telegram_bot.sandbox.standin import Chat, User


class Saved(msgspec.Struct):
    format: Literal["dudo-sandbox-1"]
    next_update_id: int
    users: list[User]
    group: Chat
    private_chats: list[Chat]
    read: dict[int, dict[int, int]]  # user -> chat -> the last message they saw

    def __post_init__(self) -> None:
        ids = [user.id for user in self.users]
        if not ids or ids != [chat.id for chat in self.private_chats]:
            raise ValueError("its players and chats do not match")


def load(path: Path) -> Saved | None:
    """What the file holds, or None if there is no file."""
    try:
        return msgspec.json.decode(path.read_bytes(), type=Saved)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise ValueError(f"cannot read the sandbox's chats in {path}: {error.strerror}") from None
    except (msgspec.DecodeError, ValueError, RecursionError):
        raise ValueError(
            f"{path} is damaged, or is not this version's sandbox file; move it away to start anew"
        ) from None


def save(path: Path, saved: Saved) -> None:
    """Replace the file in one step. Only its owner may read it: private chats hold secret dice."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.tmp")
    with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(msgspec.json.encode(saved))
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
