"""Finding the step of an idea's ladder whose forecast has the difficulty that was asked for."""

import math
import statistics
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from engine.dice.rolling import Chance
from engine.forecast.drafts import Idea, encounter_at, for_few, offence_first, without_step
from engine.forecast.playout import Fight, Stage
from engine.forecast.report import LEAST_LOST, MOST_UNDECIDED, Difficulty, Forecast

# The shares of the party's pools that a fight should cost. An easy one should still cost something.
_BANDS: dict[Difficulty, tuple[float, float]] = {
    "easy": (0.035, LEAST_LOST["fair"]),
    "fair": (LEAST_LOST["fair"], LEAST_LOST["hard"]),
    "hard": (LEAST_LOST["hard"], LEAST_LOST["deadly"]),
}
# The median is well within a band when no more of the fights than this fall on either side of it.
_MOST_OUTSIDE = 0.4
_MOST_UNHURT = 0.6
# The shares of fights lost: a deadly one's, and the most for any other, which keeps it clear of deadly.
_DEADLY_LOSSES = (0.42, 0.62)
_MOST_LOSSES = 0.17
_LEEWAY = 0.03
# A step far from the aim shows it in a few fights. One near it gets more, a batch at a time.
_BATCH = 12
_ENOUGH = 84
_ENOUGH_FOR_FEW = 288
# A step that needs no leeway is as sure after this share of those fights.
_SOONEST = 0.55
_FIRST_LEVEL = 12
_FIRST_HARD_LEVEL = 46
_FIRST_LEVEL_FOR_FEW = 6
_STURDY = 30
_STURDY_FOR_FEW = 14
_STRIDE = 1.5
# A hard fight starts near its aim, and the steps past that are the slowest to play.
_HARD_STRIDE = 1.2
_LONGEST = 9
_FEW = 2
_MOST_DETOURS = 5


@dataclass
class Tuning:
    """It strides up the ladder until it has passed the aim, then halves the gap. Low steps are the quickest to play."""

    stage: Stage
    idea: Idea
    difficulty: Difficulty
    tried: dict[int, Forecast] = field(default_factory=dict)
    level: int = _FIRST_LEVEL
    is_done: bool = False
    _too_weak: int = -1
    _too_strong: int | None = None
    _detours: int = 0
    _enough: int = _ENOUGH
    _stride: float = _STRIDE

    def __post_init__(self) -> None:
        is_for_few = len(self.stage.table.standing) <= _FEW
        if is_for_few:
            self.idea = for_few(self.idea)
            self.level = _FIRST_LEVEL_FOR_FEW
            # Their fights are quick to play, and turn more on luck.
            self._enough = _ENOUGH_FOR_FEW
        elif self.difficulty == "hard":
            self.level = min(_FIRST_HARD_LEVEL, len(self.idea.ladder))
            self._stride = _HARD_STRIDE
        if self.difficulty == "deadly":
            # So that it is lost quickly, and not by being outlasted.
            self.idea = offence_first(self.idea, _STURDY_FOR_FEW if is_for_few else _STURDY)
        # A hard fight must cost much and still be won, which one that works on a single pool cannot do.
        self.idea = replace(self.idea, pools=(2 if is_for_few else 1) + (2 if self.difficulty == "hard" else 0))

    def step(self, chance: Chance) -> None:
        self._work_on(lambda forecast: forecast.step(chance))

    @property
    def next_stage(self) -> Stage:
        """What to play, for whoever plays the fights elsewhere and then calls `add`."""
        return self._current().stage

    def add(self, stage: Stage, fight: Fight) -> None:
        """Count a fight, unless the search has moved on from its stage."""
        self._work_on(lambda forecast: forecast.add(stage, fight))

    def _current(self) -> Forecast:
        if self.level not in self.tried:
            self.tried[self.level] = Forecast(replace(self.stage, encounter=encounter_at(self.idea, self.level)))
        return self.tried[self.level]

    def _work_on(self, work: Callable[[Forecast], None]) -> None:
        forecast = self._current()
        played = len(forecast.fights)
        work(forecast)
        if len(forecast.fights) > played and len(forecast.fights) % _BATCH == 0:
            self._judge(forecast)

    @property
    def best(self) -> Forecast | None:
        """Return the forecast nearest to the aim, allowing for how little a few fights say."""
        played = [each for each in self.tried.values() if each.fights]
        return min(
            played,
            key=lambda each: self._gap(each) + _doubt(each) + (each.difficulty != self.difficulty) / 10,
            default=None,
        )

    def _excesses(self, forecast: Forecast) -> tuple[float, float]:
        """Return the shares of fights by which it is too weak and too strong. One that drags on is too strong."""
        drags_on = forecast.undecided - MOST_UNDECIDED / 2
        if self.difficulty == "deadly":
            fewest, most = _DEADLY_LOSSES
            return max(fewest - forecast.loss_chance, 0), max(forecast.loss_chance - most, drags_on, 0)
        low, high = _BANDS[self.difficulty]
        below = statistics.fmean(fight.share_lost < low for fight in forecast.fights)
        above = statistics.fmean(fight.share_lost >= high for fight in forecast.fights)
        too_weak = below - (_MOST_UNHURT if self.difficulty == "easy" and self.idea.is_for_few else _MOST_OUTSIDE)
        return max(too_weak, 0), max(above - _MOST_OUTSIDE, forecast.loss_chance - _MOST_LOSSES, drags_on, 0)

    def _gap(self, forecast: Forecast) -> float:
        return max(self._excesses(forecast))

    def _judge(self, forecast: Forecast) -> None:
        too_weak, too_strong = self._excesses(forecast)
        top = len(self.idea.ladder)
        if too_strong <= _LEEWAY or forecast.undecided:
            is_long = forecast.rounds.middle > _LONGEST or forecast.undecided > MOST_UNDECIDED
            if is_long and self._stop_toughening():
                return
        is_enough = len(forecast.fights) >= self._enough
        if self._gap(forecast) <= (_LEEWAY if is_enough else _doubt(forecast)):
            self.is_done = is_enough or (not self._gap(forecast) and len(forecast.fights) >= _SOONEST * self._enough)
            return
        if too_strong > too_weak:
            self._too_strong = self.level
        else:
            self._too_weak = self.level
        if self._too_strong is None and self.level < top:
            self.level = min(top, round(self.level * self._stride) + 1)
        elif self._too_strong is not None and self._too_strong - self._too_weak > 1:
            self.level = (self._too_weak + self._too_strong) // 2
        elif not self._go_round_a_steep_step():
            # No step lies between, so the nearest is played until it is known well enough.
            self.level = next(level for level, each in self.tried.items() if each is self.best)
            self.is_done = len(self.tried[self.level].fights) >= self._enough

    def _stop_toughening(self) -> bool:
        """Put offence first, since a fight that only drags on is not hard. Return whether that changes this step."""
        level = max(self._too_weak, 0)
        idea = offence_first(self.idea, level)
        if self._detours or idea.ladder[: self.level] == self.idea.ladder[: self.level]:
            return False
        self._climb_afresh(idea, level)
        self.level = (level + self.level + 1) // 2
        return True

    def _go_round_a_steep_step(self) -> bool:
        """Go on by other steps where one, such as a second action, leaps over the aim. Return whether it does."""
        level = self._too_weak
        if self._detours == _MOST_DETOURS or not 0 <= level < len(self.idea.ladder) or self._too_strong != level + 1:
            return False
        self._detours += 1
        self._climb_afresh(without_step(self.idea, level), level)
        self.level = min(level + 2, len(self.idea.ladder))
        return True

    def _climb_afresh(self, idea: Idea, level: int) -> None:
        self.tried = {each: forecast for each, forecast in self.tried.items() if each <= level}
        self.idea = idea
        self._too_strong = None


def _doubt(forecast: Forecast) -> float:
    """Return about one standard error of a share of the fights."""
    return 0.5 / math.sqrt(len(forecast.fights))
