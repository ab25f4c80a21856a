"""What a loose HTML file may load: `data:` URLs, and regular files named by a relative path."""

import binascii
import io
import re
from pathlib import Path
from typing import BinaryIO
from urllib.parse import unquote, unquote_to_bytes

_NOT_RELATIVE = re.compile(r"/|[a-zA-Z][a-zA-Z0-9+.-]*:")


def open_resource(reference: str, folder: Path | None) -> BinaryIO | None:
    """An open stream, or `None` for anything missing or out of bounds. Never the network."""
    reference = reference.strip()
    try:
        if reference[:5].lower() == "data:":
            return io.BytesIO(_data(reference))
        # Browsers take a backslash for a slash, and pages written on Windows rely on it.
        relative = unquote(re.split("[?#]", reference)[0]).replace("\\", "/")
        if folder is None or _NOT_RELATIVE.match(relative) or not (folder / relative).is_file():
            return None
        return (folder / relative).open("rb")
    except (OSError, ValueError):
        return None


def _data(url: str) -> bytes:
    header, _, body = url.partition(",")
    data = unquote_to_bytes(body)
    return binascii.a2b_base64(data + b"==") if header.lower().endswith(";base64") else data
