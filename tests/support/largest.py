"""The largest things that the limits allow."""

import io
import random
import string

import openpyxl


def words(chance, length):
    """Text that does not compress."""
    return "".join(chance.choices(string.ascii_lowercase + "   ", k=length - 2)).join("xy")


def wordy_foes(count, seed=0, first=0):
    """Stat blocks with every note at its longest. The first move hits every Walker."""
    chance, blocks = random.Random(seed), []
    for number in range(first, first + count):
        notes = ["; ".join(f"note {words(chance, 150)}" for _ in range(5)) for _ in range(6)]
        moves = [
            f"{face} Move {face}: check mind; targets all; damage d6; {note}" for face, note in enumerate(notes, 1)
        ]
        blocks.append("\n".join([f"Sort {number}", "E 9999 W 9999 T 1 A 6", *moves]))
    return "\n\n".join(blocks)


def largest_workbook():
    """It has just under the most cells."""
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in range(5_000):
        book.active.append([row] * 11)
    book.save(content)
    return content.getvalue()
