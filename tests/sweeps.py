"""Keeping the lighter cases of a parametrized test in the daily run, and no others."""

import pytest


def slow(*values):
    """One case that only the full run has."""
    return pytest.param(*values, marks=pytest.mark.slow)


def sweep(values, *, daily):
    """The full run has all of `values`, each a single argument."""
    values = list(values)
    assert all(value in values for value in daily)
    return [value if value in daily else slow(value) for value in values]
