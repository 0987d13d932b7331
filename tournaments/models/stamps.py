"""A tournament's stamp has two halves. The first outlasts a change to its matches alone, so that
a reader may keep all else that it has read."""

from scoring.models.ids import new_stamp


def layout_of(stamp: str) -> str:
    return stamp[: len(stamp) // 2]


def after_a_result(stamp: str) -> str:
    layout = layout_of(stamp)
    return layout + new_stamp()[len(layout) :]
