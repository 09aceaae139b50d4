"""The few threads on which every visitor's models are fitted, however many visitors there are."""

import warnings
from concurrent.futures import ThreadPoolExecutor

from core.background import work_in_background

# A constant column or a narrow table is ordinary here, and the warnings would put learners' data in the server's log.
for harmless in ("Features .* are constant", r"k=\d+ is greater than n_features", "Found unknown categories"):
    warnings.filterwarnings("ignore", f"(?s){harmless}", UserWarning)
warnings.filterwarnings("ignore", category=RuntimeWarning, module=r"sklearn\.(feature_selection|naive_bayes)")

FITTERS = ThreadPoolExecutor(2, "lab-fitter", initializer=work_in_background)
