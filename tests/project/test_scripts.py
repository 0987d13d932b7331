"""The scripts that the docs name run outside pytest, where nothing has set Django up."""

import os
import re
import subprocess
import sys

import pytest

from tournaments.project.program import ROOT

DOCS = "".join(page.read_text("utf-8") for page in (ROOT / "docs").glob("*.md"))


@pytest.mark.slow
@pytest.mark.parametrize("script", sorted(set(re.findall(r"python -m (tests[\w.]+)", DOCS))))
def test_a_documented_script_loads(script):
    env = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    command = [sys.executable, "-c", f"import {script}"]
    loaded = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True, check=False)
    assert loaded.returncode == 0, loaded.stderr
