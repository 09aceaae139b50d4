"""The few threads on which every visitor's models are fitted, however many visitors there are."""

import os
import sys
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor

import sklearn
from threadpoolctl import threadpool_limits

# A constant column or a narrow table is ordinary here, and the warnings would put learners' data in the server's log.
for harmless in ("Features .* are constant", r"k=\d+ is greater than n_features", "Found unknown categories"):
    warnings.filterwarnings("ignore", f"(?s){harmless}", UserWarning)
warnings.filterwarnings("ignore", category=RuntimeWarning, module=r"sklearn\.(feature_selection|naive_bayes)")


def work_in_background() -> None:
    """Make the calling thread use one core, little scratch memory and, on Linux, give way to the lessons."""
    threadpool_limits(1)  # BLAS's limit is for the whole process, whose idle threads would spin on the other cores
    sklearn.set_config(working_memory=16, skip_parameter_validation=True)
    if sys.platform == "linux":
        os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), max(5, os.getpriority(os.PRIO_PROCESS, 0)))


FITTERS = ThreadPoolExecutor(2, "lab-fitter", initializer=work_in_background)
