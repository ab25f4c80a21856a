"""The thread that works while the reader reads."""

import threading
import time
from collections.abc import Callable
from queue import Empty, SimpleQueue
from weakref import WeakMethod

QUIET_SECONDS = 0.25


class Background:
    """Calls `step` until it finds no work, then sleeps until woken.

    `step` does one page of work. It is told whether the reader has been quiet for a while, which
    is when pages are counted. It is held weakly, so a book that is never closed can still go.
    """

    def __init__(self, step: Callable[[bool], bool]) -> None:
        self._step = WeakMethod(step, lambda _: self._signals.put(False))
        self._signals: SimpleQueue[bool] = SimpleQueue()  # True to wake, False to stop
        self._thread = threading.Thread(target=self._run, name="inkleaf", daemon=True)
        self._thread.start()

    def wake(self) -> None:
        if self._signals.empty():
            self._signals.put(True)

    def stop(self) -> None:
        self._signals.put(False)
        self._thread.join()

    def _run(self) -> None:
        patience: float | None = None
        quiet = False
        while True:
            try:
                if not self._signals.get(timeout=patience):
                    return
                quiet = False
            except Empty:
                quiet = quiet or patience == QUIET_SECONDS
            if self._work(quiet):
                patience = 0
                time.sleep(0)  # lets a waiting turn have the interpreter now, not in 5 ms
            else:
                patience = None if quiet else QUIET_SECONDS

    def _work(self, quiet: bool) -> bool:
        step = self._step()
        try:
            return step is not None and step(quiet)
        except Exception:  # the turn that needs this page will meet the fault, and raise it
            return False
