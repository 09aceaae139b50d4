"""How a thread that fits models keeps out of the lessons' way."""

import os
import sys
import threading

import sklearn
from threadpoolctl import threadpool_limits


def work_in_background() -> None:
    """Make the calling thread use one core, little scratch memory and, on Linux, give way to the lessons."""
    threadpool_limits(1)  # BLAS's limit is for the whole process, whose idle threads would spin on the other cores
    sklearn.set_config(working_memory=16, skip_parameter_validation=True)
    if sys.platform == "linux":
        os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), max(5, os.getpriority(os.PRIO_PROCESS, 0)))
