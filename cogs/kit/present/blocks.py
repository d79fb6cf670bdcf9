"""The parts of a card. A block's class is its role, which decides what may become of it when room is short.

| Role | When a turn's card is too tall for a phone |
|---|---|
| `Story` | Goes first. It is in the log |
| `Aside`, `Detail` | Fold under “Show all”, in that order |
| `Status` | Moves to the next page, whole |
| `Title`, `Result`, `Caution` | Stay, or if they alone are too tall, run on to the next page. Warnings go last |
"""

from typing import ClassVar, Self, TypeVar

from cogs.kit.present.choices import Choice
from cogs.kit.present.markdown import Verbatim, to_markdown
from engine.base.wording import ENGLISH, Language, Series, Text

BlockT = TypeVar("BlockT", bound="Block")


class Line(Verbatim):
    """A line of finished markdown, which may have a button beside it."""

    beside: Choice | None

    def __new__(cls, text: str, beside: Choice | None = None) -> Self:
        line = super().__new__(cls, text)
        line.beside = beside
        return line


class Block(Line):
    """Texts that stay together, one to a line. As a string it is their markdown, in English unless it is translated.

    A text that is a bare string is a user's own words. A page that has a block also has the one that it is `under`.
    """

    is_small_by_default: ClassVar[bool] = False

    texts: tuple[str, ...]
    small: bool
    quoted: bool
    under: "Block | None"

    def __new__(
        cls,
        *texts: str,
        beside: Choice | None = None,
        small: bool | None = None,
        quoted: bool = False,
        under: "Block | None" = None,
        language: Language = ENGLISH,
    ) -> Self:
        if small is None:
            small = cls.is_small_by_default
        lines = [to_markdown(text, language) for text in texts]
        if lines and issubclass(cls, Title):
            lines[0] = f"### {lines[0]}"
        start = "> " * quoted + "-# " * small
        block = str.__new__(cls, start + f"\n{start}".join(lines) if lines else "")
        block.beside = beside
        block.texts = texts
        block.small = small
        block.quoted = quoted
        block.under = under
        return block

    def __getnewargs_ex__(self) -> tuple[tuple[str, ...], dict[str, object]]:
        """For copying and pickling, which would otherwise escape the finished markdown again."""
        return self.texts, {"small": self.small, "quoted": self.quoted}

    @property
    def text(self) -> str:
        """Its first text, for use in another."""
        first = self.texts[0]
        return first if isinstance(first, Text | Verbatim) else Series("", [first])

    def as_role(self, role: type[BlockT]) -> BlockT:
        """Return the same texts and button in another role, looking as that role does."""
        return role(*self.texts, beside=self.beside)

    def said_in(self, language: Language) -> Self:
        """Return it with its texts in a language. Its button and its heading are left as they are."""
        return type(self)(
            *self.texts, beside=self.beside, small=self.small, quoted=self.quoted, under=self.under, language=language
        )

    def in_a_quote(self) -> Self:
        if self.quoted:
            return self
        block = str.__new__(type(self), "> " + self.replace("\n", "\n> "))
        vars(block).update(vars(self), quoted=True)
        return block

    def listed_under(self, heading: "Block") -> Self:
        return type(self)(*self.texts, beside=self.beside, small=self.small, quoted=self.quoted, under=heading)


class Title(Block):
    """A heading. Any further texts are ordinary lines that stay with it."""


class Result(Block):
    """What happened, or what the reader must do now."""


class Caution(Block):
    """A warning: something was left out, guessed, not understood or may be out of date."""


class Status(Block):
    """How something stands: a name with its numbers."""


class Detail(Block):
    """What explains a result, and can be done without."""


class Aside(Block):
    """A hint in small print."""

    is_small_by_default = True


class Story(Block):
    """An earlier step of the same turn."""

    is_small_by_default = True


# An empty line.
GAP = Result()


def as_block(line: str, role: type[Block] = Result) -> Block:
    """Return a line as a block. Another program's presenter may give bare markdown, which is kept as it is."""
    if isinstance(line, Block):
        return line
    beside = getattr(line, "beside", None)
    if line.startswith("### "):
        return Title(Verbatim(line.removeprefix("### ")), beside=beside)
    return role(Verbatim(line.removeprefix("-# ")), beside=beside, small=line.startswith("-# "))
