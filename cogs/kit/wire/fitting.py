"""Fitting a turn's card to a phone's height. A block's role alone decides what becomes of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from cogs.kit.present.blocks import Aside, Block, Caution, Detail, Result, Status, Story, Title, as_block
from cogs.kit.present.cards import Card, File
from cogs.kit.present.choices import MOST_CONTROLS, Choice
from cogs.kit.present.phone import (
    BUTTON_PIXELS,
    FRAME_PIXELS,
    LINE_PIXELS,
    SCREEN_PIXELS,
    _pixels_of,
    picture_pixels,
    text_pixels,
)
from cogs.kit.wire.budget import Offer, ever_smaller, offer_of, with_fewer_spares, within_budget
from cogs.kit.wire.pages import _pieces

# What “Show all” can take. To fold no more than this would gain nothing.
_FOLD_PIXELS = BUTTON_PIXELS
# A taller block would leave little room for others on a first page, so it may be parted.
_TALLEST_WHOLE = 8 * LINE_PIXELS
_TALLEST_SHORT = 3 * LINE_PIXELS


@dataclass(frozen=True)
class Fit:
    """What the first page shows. The `rest` is folded under “Show all”, or if it `is_paged`, on the next page."""

    shown: Sequence[Block]
    offer: Offer
    file: File | None
    rest: Sequence[Block] = ()
    is_paged: bool = False
    # The pixels by which it is still too tall, or below zero, those that it leaves free.
    excess: float = 0
    # Whether its chart is under “Show all”. A map has its own button.
    lacks_its_chart: bool = False

    @property
    def is_folded(self) -> bool:
        return self.lacks_its_chart or (bool(self.rest) and not self.is_paged)


def fit_to_a_phone(card: Card, footer: str, unfolder: Choice | None, turner: Choice | None) -> Fit:
    """Give up as little as lets a card fit: story, spare controls, details, roomy buttons, its picture, statuses.

    If that is not enough, the results go on to the second page.
    `unfolder` and `turner` are the buttons to the whole card and to a second page, if the card can have them.
    """
    offer = offer_of(card)
    excess = FRAME_PIXELS + _pixels_of(card.lines) + (text_pixels(footer) if footer else 0) - SCREEN_PIXELS
    if card.file is None and offer.size <= MOST_CONTROLS and (excess := excess + offer.pixels) <= 0:
        return Fit(card.lines, offer, None, excess=excess)
    tried = []
    leaner = offer.without_last_spares()
    offers = (offer,) if leaner == offer else (offer, leaner)
    for fit in _ever_shorter(card, offers, footer, unfolder, turner):
        if fit.offer.size + fit.is_paged + fit.is_folded <= MOST_CONTROLS:
            if fit.excess <= 0:
                return fit
            tried.append(fit)
    if turner:
        return _running_on(card, leaner, footer, unfolder, turner)
    # It has no second page, so the reader scrolls.
    whole = Fit(card.lines, within_budget(offer), card.file)
    return min(tried, key=lambda fit: fit.excess, default=whole)


def _ever_shorter(
    card: Card, offers: Sequence[Offer], footer: str, unfolder: Choice | None, turner: Choice | None
) -> Iterator[Fit]:
    has_a_picture = card.file is not None and bool(card.file.alt)
    leanest = []
    for offer in offers:
        for file in (card.file, None) if has_a_picture else (card.file,):
            cutter = _Cutter(card, footer, file, unfolder if card.chart and card.file and not file else None)
            yield from map(cutter.without_story, with_fewer_spares(offer))
            *_, lean = with_fewer_spares(offer)
            for smaller in ever_smaller(lean):
                yield cutter.without_story(smaller)
                if unfolder:
                    yield cutter.folded(smaller, unfolder)
        leanest.append(lean)
    if turner:
        yield from (cutter.paged(smaller, turner) for lean in leanest for smaller in ever_smaller(lean))


def _running_on(card: Card, offer: Offer, footer: str, unfolder: Choice | None, turner: Choice) -> Fit:
    """Page a card whose results and warnings alone are too tall, over the shortest of its controls."""
    has_a_picture = card.file is not None and bool(card.file.alt)
    to_the_chart = unfolder if has_a_picture and card.chart else None
    parted = replace(card, lines=[part for block in card.lines for part in _parts(block)])
    cutter = _Cutter(parted, footer, None if has_a_picture else card.file, to_the_chart)
    turners = [to_the_chart, turner] if to_the_chart else [turner]
    shortest = min(
        ever_smaller(offer), key=lambda each: (max(each.plus(*turners).size, MOST_CONTROLS), each.plus(*turners).pixels)
    )
    return cutter.paged(shortest, turner, with_results=True)


def _parts(block: Block) -> list[Block]:
    if not isinstance(block, Title | Result | Caution) or text_pixels(block) <= _TALLEST_WHOLE:
        return [block]
    role = Caution if isinstance(block, Caution) else Result
    return [as_block(piece, role) for piece in _pieces(block, lambda piece: text_pixels(piece) <= _TALLEST_WHOLE)]


class _Cutter:
    def __init__(self, card: Card, footer: str, file: File | None, to_the_chart: Choice | None) -> None:
        self._to_the_chart = [to_the_chart] if to_the_chart else []
        self._blocks = card.lines
        self._file = file
        self._heights = list(map(text_pixels, card.lines))
        picture = picture_pixels(file.content) if file and file.alt else 0
        self._footer = footer
        self._small_print = text_pixels(footer) if footer else 0
        self._excess = FRAME_PIXELS + self._small_print + picture + _pixels_of(card.lines) - SCREEN_PIXELS

    def without_story(self, offer: Offer) -> Fit:
        excess = self._excess + offer.plus(*self._to_the_chart).pixels
        if excess <= 0:
            return Fit(self._blocks, offer, self._file, excess=excess, lacks_its_chart=bool(self._to_the_chart))
        return self._without(self._enough(self._story(), excess), [], offer, excess)

    def folded(self, offer: Offer, unfolder: Choice) -> Fit:
        return self._moving(self._details(), offer, offer.plus(unfolder).pixels)

    def paged(self, offer: Offer, turner: Choice, *, with_results: bool = False) -> Fit:
        movable = [*self._details(), *self._last_first(Status), *(self._what_must_stay() if with_results else ())]
        # The page's number starts the small print, and is no wider than the label that leads to the next page.
        numbered = text_pixels(f"-# {turner.label} · {self._footer.removeprefix('-# ')}")
        control_pixels = offer.plus(*self._to_the_chart, turner).pixels
        fit = self._moving(movable, offer, control_pixels + numbered - self._small_print)
        return replace(fit, is_paged=bool(fit.rest))

    def _moving(self, movable: Sequence[int], offer: Offer, control_pixels: float) -> Fit:
        story = self._story()
        excess = self._excess + control_pixels
        moved = self._enough(movable, max(excess - self._pixels(story), _FOLD_PIXELS + 1))
        if self._pixels(moved) <= _FOLD_PIXELS:
            return self.without_story(offer)
        return self._without(story, moved, offer, excess)

    def _story(self) -> list[int]:
        """Return the oldest first, except that the step which began the turn goes last."""
        positions = self._last_first(Story)[::-1]
        return positions[1:] + positions[:1]

    def _details(self) -> list[int]:
        return [*self._last_first(Aside), *self._last_first(Detail)]

    def _what_must_stay(self) -> list[int]:
        """Return what happened, from its end. A short quoted result says what comes next, and so goes later."""
        results = self._last_first(Result)
        comes_next = [at for at in results if self._blocks[at].quoted and self._heights[at] <= _TALLEST_SHORT]
        happened = [position for position in results if position not in comes_next]
        with_buttons = [position for position, block in enumerate(self._blocks) if block.beside]
        later_titles = self._last_first(Title)[:-1]
        return [
            *sorted([*happened, *later_titles], reverse=True),
            *reversed(comes_next),
            *reversed(with_buttons),
            *self._last_first(Caution),
        ]

    def _last_first(self, role: type[Block]) -> list[int]:
        """Return the positions of a role's blocks. One with a button is the way to play, and so is not among them."""
        blocks = reversed(list(enumerate(self._blocks)))
        return [position for position, block in blocks if isinstance(block, role) and block.beside is None]

    def _enough(self, positions: Sequence[int], pixels: float) -> list[int]:
        """Return the first of these that take at least so many pixels, or all of them. No heading is left bare."""
        taken: list[int] = []
        for position in positions:
            if pixels <= 0 and not (taken and self._blocks[taken[-1]].under == self._blocks[position]):
                break
            taken.append(position)
            pixels -= self._pixels([position])
        return taken

    def _pixels(self, positions: Sequence[int]) -> float:
        """Return the room that these give up. A line's button stays, and joins the other controls."""
        return sum(self._heights[at] - BUTTON_PIXELS * bool(self._blocks[at].beside) for at in positions)

    def _without(self, dropped: Sequence[int], moved: Sequence[int], offer: Offer, excess: float) -> Fit:
        gone = {*dropped, *moved}
        shown = [block for position, block in enumerate(self._blocks) if position not in gone]
        rest = [self._blocks[position] for position in sorted(moved)]
        return Fit(
            shown,
            offer,
            self._file,
            rest,
            excess=excess - self._pixels([*gone]),
            lacks_its_chart=bool(self._to_the_chart),
        )
