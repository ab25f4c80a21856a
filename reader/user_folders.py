"""Where this user's files belong."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Literal

_USUAL = {"cache": ".cache", "data": ".local/share"}


def user_folder(kind: Literal["cache", "data"]) -> Path | None:
    """`None` if there is no home, as a service may have none."""
    with suppress(OSError, RuntimeError):
        if (path := _named(kind)).is_absolute():
            return path
    return None


def _named(kind: str) -> Path:
    if sys.platform == "linux":  # importing platformdirs costs most of a first page, and 1 MB
        chosen = Path(os.environ.get(f"XDG_{kind.upper()}_HOME", "").strip())
        return (chosen if chosen.is_absolute() else Path.home() / _USUAL[kind]) / "inkleaf"
    import platformdirs

    find = platformdirs.user_cache_path if kind == "cache" else platformdirs.user_data_path
    return find("inkleaf", appauthor=False)
