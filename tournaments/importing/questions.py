"""What a file leaves open. The page asks it, and the command takes a flag for it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

KINDS = ("correction", "figures", "name", "odd", "side", "team", "undated", "winners")


@dataclass(frozen=True)
class Question:
    """`key` is its kind and its subject, as in “name:ana”."""

    key: str
    where: str
    text: str
    # Each value with its label; none if the answer is typed.
    choices: tuple[tuple[str, str], ...]
    # What the command says in its place, with the flag that answers it.
    advice: str
    # With no answer nothing is imported. Otherwise the command warns and goes on.
    stops: bool = True
    # It may be answered otherwise than by its choices, and whoever asks checks that answer.
    open: bool = False
    answer: str = ""


class Questions:
    """An answer given under a kind alone holds for every question of that kind."""

    def __init__(self, answers: Mapping[str, str]) -> None:
        self._answers = answers
        self.asked: dict[str, Question] = {}

    def said(self, key: str) -> str:
        return self._answers.get(key) or self._answers.get(key.partition(":")[0], "")

    def ask(self, question: Question) -> str:
        """The answer, if there is one among its choices."""
        said = self.said(question.key)
        if question.choices and not question.open and said not in dict(question.choices):
            said = ""
        self.asked.setdefault(question.key, replace(question, answer=said))
        return said
