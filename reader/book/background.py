"""The thread that works while the reader reads."""

import threading
import time
from collections.abc import Callable
from enum import Enum, auto
from queue import Empty, SimpleQueue
from weakref import WeakMethod

QUIET_SECONDS = 0.25


class _State(Enum):
    ASLEEP = auto()
    PAINTING = auto()
    WAITING_FOR_QUIET = auto()
    COUNTING = auto()


def _patience(state: _State) -> float | None:
    """How long to wait for a turn before carrying on."""
    return {_State.ASLEEP: None, _State.WAITING_FOR_QUIET: QUIET_SECONDS}.get(state, 0)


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
        state = _State.ASLEEP
        while True:
            try:
                if not self._signals.get(timeout=_patience(state)):
                    return
                state = _State.PAINTING
            except Empty:
                if state is _State.WAITING_FOR_QUIET:
                    state = _State.COUNTING
            if self._work(quiet=state is _State.COUNTING):
                time.sleep(0)  # lets a waiting turn have the interpreter now, not in 5 ms
            else:
                state = _State.ASLEEP if state is _State.COUNTING else _State.WAITING_FOR_QUIET

    def _work(self, quiet: bool) -> bool:
        step = self._step()
        try:
            return step is not None and step(quiet)
        except Exception:  # the turn that needs this page will meet the fault, and raise it
            return False
