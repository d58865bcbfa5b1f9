"""Text that is safe to show."""


def printable(text: str) -> str:
    """One line that a terminal cannot take for a command, whatever a file or a program put into it."""
    return "".join(char if char.isprintable() or char == "\u3000" else ascii(char)[1:-1] for char in text)


def counted(number: int, noun: str) -> str:
    """As in ``1 game`` and ``1,200 games``."""
    return f"{number:,} {noun}{'s' * (number != 1)}"
