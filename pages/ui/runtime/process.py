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

# Ordinary in a learner's table, and they would put its contents in the server's log.
HARMLESS = r"(?s)Features .* are constant|k=\d+ is greater than n_features|Found unknown categories"
SECONDS_A_TURN = 0.001  # Python's 5 ms is paid each time that a page takes the interpreter back from a fit
# With Python's 700, a figure under construction counts as long-lived, and brings on a full collection of 150 ms.
# Only a full collection frees a closed session, so the last is lowered from 10.
COLLECTION_THRESHOLDS = (30_000, 10, 2)
MALLOC_OPTIONS = {-1: 8 * 2**20, -3: 8 * 2**20, -8: 2}  # M_TRIM_THRESHOLD, M_MMAP_THRESHOLD and M_ARENA_MAX
PR_SET_THP_DISABLE = 41


def set_up_process() -> None:
    import pyarrow as pa
    from sklearn.exceptions import ConvergenceWarning
    from threadpoolctl import threadpool_limits

    _keep_little_freed_memory()
    gc.set_threshold(*COLLECTION_THRESHOLDS)
    sys.setswitchinterval(SECONDS_A_TURN)
    threadpool_limits(1)  # BLAS's limit is for the whole process, whose idle threads would spin on the other cores
    pa.set_memory_pool(pa.system_memory_pool())  # Arrow's own keeps a table's worth of freed memory for each thread
    warnings.filterwarnings("ignore", category=ConvergenceWarning)  # screens say so instead: see `gave_up`
    warnings.filterwarnings("ignore", HARMLESS, UserWarning)
    warnings.filterwarnings("ignore", category=RuntimeWarning, module=r"sklearn\.(feature_selection|naive_bayes)")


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
