"""Time and memory of this process."""

import resource
import sys
import time
from collections.abc import Callable

Figures = dict[str, float]


def milliseconds(work: Callable[[], object]) -> float:
    """Of CPU time, on all threads."""
    start = time.process_time()
    work()
    return (time.process_time() - start) * 1000


def peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)
