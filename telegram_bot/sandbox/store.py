"""The sandbox's state file, and beside it a folder with its chats' pictures.

The file is rewritten at every change, so pictures stay out of it and are written once.
"""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Literal

import msgspec
from msgspec.structs import replace

from telegram_bot.sandbox.standin import Chat, User
from telegram_bot.sandbox.standin.model import Photo


class Saved(msgspec.Struct):
    format: Literal["dudo-sandbox-1"]
    next_update_id: int
    users: list[User]
    group: Chat
    private_chats: list[Chat]
    read: dict[int, dict[int, int]]  # user -> chat -> the last message they saw
    visited: bool = True  # whether a browser has told its language

    def __post_init__(self) -> None:
        ids = [user.id for user in self.users]
        if not ids or ids != [chat.id for chat in self.private_chats]:
            raise ValueError("its players and chats do not match")


def load(path: Path) -> Saved | None:
    """What the file holds, or None if there is no file."""
    try:
        saved = msgspec.json.decode(path.read_bytes(), type=Saved)
        pictures = {file.name: file.read_bytes() for file in _album(path).glob("*")}
    except FileNotFoundError:
        return None
    except OSError as error:
        raise ValueError(f"cannot read the sandbox's chats in {path}: {error.strerror}") from None
    except (msgspec.DecodeError, ValueError, RecursionError):
        raise ValueError(
            f"{path} is damaged, or is not this version's sandbox file; move it away to start anew"
        ) from None
    return _with_photos(saved, lambda photo: pictures.get(photo.file_id, photo.content))


def save(path: Path, saved: Saved) -> None:
    """Replace the file in one step, and keep just the pictures that it shows."""
    album, shown = _album(path), set()
    kept = {file.name for file in album.glob("*")}

    def set_aside(photo: Photo) -> bytes:
        if not photo.file_id.isalnum():  # an older file's picture has no id, and stays in it
            return photo.content
        if photo.file_id not in kept:
            _write(album / photo.file_id, photo.content)
            kept.add(photo.file_id)
        shown.add(photo.file_id)
        return b""

    _write(path, msgspec.json.encode(_with_photos(saved, set_aside)))
    for name in kept - shown:
        (album / name).unlink(missing_ok=True)


def _album(path: Path) -> Path:
    return path.with_name(f"{path.stem}-pictures")


def _with_photos(saved: Saved, content: Callable[[Photo], bytes]) -> Saved:
    """A copy in which each picture has the bytes that `content` gives for it."""

    def copy(chat: Chat) -> Chat:
        changed = {
            message.id: replace(message, photo=replace(photo, content=content(photo)))
            for message in chat.messages.values()
            if (photo := message.photo)
        }
        return replace(chat, messages=chat.messages | changed)

    private_chats = [copy(chat) for chat in saved.private_chats]
    return replace(saved, group=copy(saved.group), private_chats=private_chats)


def _write(path: Path, content: bytes) -> None:
    """Only its owner may read it: private chats hold secret dice."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.tmp")
    with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
