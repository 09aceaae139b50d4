"""The settings of the server's process, and of its threads. Slow libraries are imported only when needed."""

import ctypes
import gc
import os
import platform
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

SECONDS_A_TURN = 0.001  # Python's 5 ms is paid each time that a page takes the interpreter back from a fit
# With Python's 700, a figure under construction counts as long-lived, and brings on a full collection of 150 ms.
# Only a full collection frees a closed session, so the last is lowered from 10.
COLLECTION_THRESHOLDS = (30_000, 10, 4)
MALLOC_OPTIONS = {-1: 8 * 2**20, -3: 8 * 2**20, -8: 2}  # M_TRIM_THRESHOLD, M_MMAP_THRESHOLD and M_ARENA_MAX
PR_SET_THP_DISABLE = 41
_show_warning = warnings.showwarning


def set_up_process() -> None:
    import pyarrow as pa
    from threadpoolctl import threadpool_limits

    _keep_little_freed_memory()
    gc.set_threshold(*COLLECTION_THRESHOLDS)
    sys.setswitchinterval(SECONDS_A_TURN)
    threadpool_limits(1)  # BLAS's limit is for the whole process, whose idle threads would spin on the other cores
    pa.set_memory_pool(pa.system_memory_pool())  # Arrow's own keeps a table's worth of freed memory for each thread
    warnings.showwarning = _show_unless_about_data  # type: ignore[assignment]


def _show_unless_about_data(message: Warning | str, category: type[Warning], filename: str, *rest: Any) -> None:
    """scikit-learn's remarks on a table would put its contents in the server's log. `gave_up` tells the learner.

    A filter would not do: scikit-learn empties and refills the filters, which all threads share, for every tree.
    """
    if not ("sklearn" in Path(filename).parts and issubclass(category, UserWarning | RuntimeWarning)):
        _show_warning(message, category, filename, *rest)


def work_in_background() -> None:
    """Make the calling thread use one core, little scratch memory and, on Linux, give way to the lessons."""
    import sklearn

    set_up_process()
    sklearn.set_config(working_memory=16, skip_parameter_validation=True)
    if sys.platform == "linux":
        os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), max(5, os.getpriority(os.PRIO_PROCESS, 0)))


@contextmanager
def on_one_core() -> Iterator[None]:
    """Compute for a moment as a background thread does, so that ties are broken the same way."""
    import sklearn
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1, "openmp"), sklearn.config_context(working_memory=16):
        yield


def _keep_little_freed_memory() -> None:
    """glibc gives each core eight heaps, and each may keep 64 MB that `return_freed_memory` cannot reach.

    NumPy asks Linux for pages of 2 MB, and Linux then fills up again the gaps in a heap that were handed back.
    """
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).prctl(PR_SET_THP_DISABLE, *map(ctypes.c_ulong, (1, 0, 0, 0)))
        for option, value in MALLOC_OPTIONS.items():
            ctypes.CDLL(None).mallopt(option, value)


def return_freed_memory() -> None:
    """glibc would keep it, and the server's host would count it."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
