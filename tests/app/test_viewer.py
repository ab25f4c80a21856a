"""The real window, driven by real key presses and clicks, and checked by screenshot."""

import subprocess
import sys
import time

from PIL import ImageGrab

from reader import Book, Settings
from reader.app import GUIDE


def xdotool(*arguments):
    command = ["xdotool", *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True, timeout=30).stdout


def wait_until_shown(window, page):
    deadline = time.monotonic() + 30
    while True:
        place = dict(
            line.split("=") for line in xdotool("getwindowgeometry", "--shell", window).split()
        )
        left, top = int(place["X"]), int(place["Y"])
        shot = ImageGrab.grab((left, top, left + page.image.width, top + page.image.height))
        if shot.convert("L").tobytes() == page.image.tobytes():
            return
        assert time.monotonic() < deadline, f"the window never showed {page.text[:40]!r}"
        time.sleep(0.05)


def test_the_guide_opens_and_turns(screen):
    command = [sys.executable, "-m", "reader", "view", "--size", "480x600"]
    with (
        subprocess.Popen(command) as viewer,
        Book.open(GUIDE, Settings(width=480, height=600)) as book,
    ):
        try:
            window = xdotool("search", "--sync", "--onlyvisible", "--name", "A short guide").strip()
            wait_until_shown(window, book.page)
            for action, expected in (
                (("mousemove", "--window", window, 400, 300, "click", 1), book.next),
                (("key", "Right"), book.next),
                (("key", "Left"), book.prev),
                (("key", "plus"), lambda: book.configure(font_size=26)),
                (("key", "End"), lambda: book.goto(fraction=1)),
                (("mousemove", "--window", window, 20, 300, "click", 1), book.prev),
                (("key", "Home"), lambda: book.goto(page=1)),
            ):
                xdotool(*action)
                wait_until_shown(window, expected())
            xdotool("key", "q")
            assert viewer.wait(30) == 0
        finally:
            viewer.kill()
