"""resvg, in a process with caps on its time and memory unless the drawing is a plain one.

resvg cannot be interrupted, and when it runs out of memory it ends the process that it is in.
The other process runs this file alone, so nothing here may import `reader`.
"""

import re
import sys
from typing import Any

# These multiply the work, or need a layer of pixels for each level of nesting.
_COSTLY = re.compile(
    r"dash|pattern|mask|clip-path|marker|(?<!-)opacity|blend|isolat|filter|<use|<text|(?<!^)<svg"
)
_EMBEDDED = re.compile(r'href="data:image/png;base64,[^"]*+"')
_MOST_PLAIN_ELEMENTS = 100
_MOST_PLAIN_CHARACTERS = 32 * 1024


def is_plain(svg: str) -> bool:
    """Whether it is safe to draw in this process. Most covers and title pages are."""
    svg = _EMBEDDED.sub("", svg)
    is_small = len(svg) <= _MOST_PLAIN_CHARACTERS and svg.count("</") <= _MOST_PLAIN_ELEMENTS
    return is_small and not _COSTLY.search(svg)


def draw_here(svg: str, options: dict[str, Any]) -> bytes:
    """As a PNG."""
    import resvg_py

    try:
        return resvg_py.svg_to_bytes(svg, **options)
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a Rust panic is not an `Exception`
        raise ValueError("the SVG cannot be drawn") from error


def draw_apart(svg: str, options: dict[str, Any], seconds: int, memory: int) -> bytes:
    import json
    import signal
    import subprocess

    request = json.dumps([sys.path, seconds, memory, options]) + "\n" + svg
    command = [sys.executable, "-I", "-S", __file__]
    done = subprocess.run(command, input=request.encode(), capture_output=True, check=False)
    if -done.returncode in (signal.SIGXCPU, signal.SIGKILL):
        raise TimeoutError("the SVG takes too long to draw")
    if done.returncode:
        raise ValueError("the SVG cannot be drawn within its limits")
    return done.stdout


def _serve() -> None:
    import json
    import resource
    from contextlib import suppress

    sys.path[:], seconds, memory, options = json.loads(sys.stdin.buffer.readline())
    caps = {resource.RLIMIT_CPU: seconds, resource.RLIMIT_AS: memory, resource.RLIMIT_CORE: 0}
    for kind, cap in caps.items():
        with suppress(ValueError):  # it is lower already, or this is macOS and memory has no cap
            resource.setrlimit(kind, (cap, cap))
    sys.stdout.buffer.write(draw_here(sys.stdin.buffer.read().decode(), options))


if __name__ == "__main__":
    _serve()
