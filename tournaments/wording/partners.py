def partners_in(name: str) -> list[str]:
    """A pair's name cut where a line should break: ["Ana /", "Luis"]."""
    *others, last = name.split(" / ")
    return [*(f"{other}\N{NO-BREAK SPACE}/" for other in others), last]
