import subprocess
import sys
import zipfile

import psutil
from hatchling.builders.wheel import WheelBuilder
from playwright.sync_api import expect

from tests.support.browser import ROOT, Server


def test_the_wheel_is_one_package_whose_command_runs_anywhere_on_loopback(tmp_path, open_page, monkeypatch):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    folders = {name.split("/")[0] for name in zipfile.ZipFile(wheel).namelist()}
    assert {name for name in folders if not name.endswith(".dist-info")} == {"first_classifier"}
    site = tmp_path / "site"
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", site, wheel], check=True)
    monkeypatch.setenv("PYTHONPATH", str(site))
    with Server(command=[next(site.glob("*/first-classifier*"))], cwd=tmp_path) as installed:
        page = open_page("voting?k=9", on=installed)
        expect(page.locator(".spoke")).to_have_count(9)
        expect(page.get_by_test_id("stSidebarNav")).to_have_count(0)  # so the packaged configuration was read
        sockets = psutil.Process(installed.process.pid).net_connections()
        assert {one.laddr.ip for one in sockets if one.status == psutil.CONN_LISTEN} == {"127.0.0.1"}
