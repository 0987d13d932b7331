"""The files that are double-clicked. test_start.py installs by one."""

import os
import shutil
import subprocess

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tournaments.project.program import ROOT


def requirements(name):
    lines = (ROOT / "requirements" / name).read_text(encoding="utf-8").splitlines()
    return [Requirement(line) for line in lines if line and not line.startswith(("#", "-r"))]


@pytest.mark.parametrize("wanted", requirements("base.txt") + requirements("lock.in"), ids=str)
def test_the_lock_has_a_version_of_each_requirement(wanted):
    # psycopg's extras are packages named after it.
    for name in [wanted.name, *(f"{wanted.name}-{extra}" for extra in wanted.extras)]:
        pins = [pin for pin in requirements("lock.txt") if pin.name == canonicalize_name(name)]
        assert pins, f"{name} is not locked: run the command that heads requirements/lock.txt"
        for [exactly] in (pin.specifier for pin in pins):
            assert (exactly.operator, exactly.version in wanted.specifier) == ("==", True)


def test_the_lock_names_no_registry():
    assert "://" not in (ROOT / "requirements/lock.txt").read_text(encoding="utf-8")


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs sh")
@pytest.mark.parametrize("name", ["Doble-Nueve-Linux.sh", "Doble-Nueve-macOS.command"])
def test_taken_alone_out_of_a_zip_it_says_to_unpack(tmp_path, name):
    alone = shutil.copy(ROOT / "launchers" / name, tmp_path)
    env = {"PATH": os.defpath, "HOME": str(tmp_path)}
    ran = subprocess.run([alone], env=env, input="\n", capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (1, "")
    assert "descomprime el ZIP" in ran.stdout
    assert "Unpack the ZIP first" in ran.stdout
