"""A plugin, loaded before Django, that keeps the cost of starting low."""

import gc
from pathlib import Path

# Nearly all that start-up makes lives to the end, so looking for garbage in it is wasted.
gc.disable()


def pytest_ignore_collect(collection_path, config):
    """Spares importing Playwright where none of its tests would run."""
    wanted = config.option.markexpr
    unwanted = "not browser" in wanted.split(" and ") and " or " not in wanted
    return (unwanted and collection_path == Path(__file__).with_name("browser")) or None


def pytest_collection_finish():
    gc.freeze()
    gc.set_threshold(50_000)
    gc.enable()
