"""Files that one user makes and another must go on using."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path


def give_like(model: Path, *paths: Path) -> None:
    """Under sudo, hand new files to the owner of `model`, or the bot could not open them."""
    if sys.platform != "win32" and os.geteuid() == 0:
        owner = model.stat()
        for path in paths:
            with suppress(FileNotFoundError, PermissionError):
                os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


def nearest(path: Path) -> Path:
    """The path, or else the closest folder above it that exists."""
    path = path.absolute()
    return next((place for place in (path, *path.parents) if os.path.exists(place)), path)


def free_bytes(path: Path) -> int:
    return shutil.disk_usage(nearest(path)).free
