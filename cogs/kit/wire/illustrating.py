"""Putting pictures of dice in the place of their words."""

from collections.abc import Mapping, Sequence

from cogs.kit.present.blocks import Block
from cogs.kit.present.markdown import Illustrated, Pictured
from engine.base.wording import Language, Series, Text, Value

# Each takes about 35 of a message's 4,000 characters.
_MOST_PICTURES = 48


def illustrated(blocks: list[Block], emojis: Mapping[str, str], language: Language) -> list[Block]:
    """Return the blocks with their pictures, unless there would be too many for a message."""
    counts = [_pictures_in(block.texts) for block in blocks]
    if not 0 < sum(counts) <= _MOST_PICTURES:
        return blocks
    with_pictures = Illustrated(language, emojis)
    return [block.said_in(with_pictures) if count else block for block, count in zip(blocks, counts, strict=True)]


def _pictures_in(texts: Sequence[Value]) -> int:
    count = 0
    values = list(texts)
    # It grows as it is walked.
    for value in values:
        if isinstance(value, Pictured):
            count += len(value.pictures)
        elif isinstance(value, Text):
            values += value.parts if isinstance(value, Series) else value.values.values()
    return count
