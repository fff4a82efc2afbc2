"""What a learner does, in the words of its own docstrings."""

import inspect

from pacspec import StreamingLearner


def sentence_of_learner(name: str, learner: object) -> str:
    """The book's sentence for the symbol that stands for a Python learner."""
    parts: dict[str, object] = {"Its code is": learner}
    if isinstance(learner, StreamingLearner):
        parts = {
            "It starts with": learner.initial,
            "At each example it calls": learner.step,
            "It finishes with": learner.finish,
        }
    subject = f"The Python learner `{name}`, which maps its inputs and examples to a hypothesis."
    return " ".join([subject, *filter(None, map(_quoted, parts, parts.values()))])


def _quoted(role: str, code: object) -> str:
    """Nothing, unless it is a function with a docstring."""
    if not inspect.isfunction(code) or not (words := inspect.getdoc(code)):
        return ""
    first = " ".join(words.partition("\n\n")[0].split())
    return f"{role} `{code.__name__}`: “{first}”"
