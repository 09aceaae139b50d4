import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.browser import ROOT


def after_setting_up(code):
    set_up = "from pages.ui.runtime.process import set_up_process; set_up_process()\n"
    return subprocess.run([sys.executable, "-c", set_up + code], cwd=ROOT, capture_output=True, text=True, check=True)


def test_warnings_about_a_table_stay_out_of_the_log_even_while_the_filters_are_empty():
    log = after_setting_up(
        "import warnings; from sklearn.feature_selection import f_classif\n"
        "warnings.resetwarnings()\n"
        "f_classif([[1], [1], [1], [1]], [0, 0, 1, 1])\n"
        "warnings.warn('about the code')"
    ).stderr
    assert "UserWarning: about the code" in log
    assert "sklearn" not in log


@pytest.mark.skipif(not Path("/proc/self/status").exists(), reason="only Linux has them")
def test_huge_pages_are_off():
    assert "THP_enabled:\t0" in after_setting_up("print(open('/proc/self/status').read())").stdout
