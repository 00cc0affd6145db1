import re


def unbreakable(text: str) -> str:
    """French puts a space before some marks, and a caption must not wrap there."""
    return re.sub(r" (?=[?!:;])", "\N{NO-BREAK SPACE}", text)
