"""Counters and conditions that the table keeps by name."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from engine.base._languages import own_words
from engine.base._own_names import ours_among
from engine.base.errors import Option, Question, RuleError, ask_number
from engine.base.limits import MOST_CONDITIONS, MOST_COUNTERS, STAT_MAX
from engine.base.names import Word, _translates, exactly, find_named, fold, valid_name
from engine.base.text import tidy
from engine.base.wording import ENGLISH, Language, Text, term
from engine.core.actions import SetCondition, SetCounter
from engine.core.events import ConditionSet, CounterSet
from engine.core.game import AnyGame
from engine.core.lasting import is_the_same_condition, warning_of_its_length, without_its_rounds
from engine.core.play import Play
from engine.core.table import AnyTable, Bearer, Counter, Markable, Piece, Player, Timer

# So that a first condition needs no typing. They belong to none of the games, and are stored like typed ones.
USUAL_CONDITIONS = ("Burning", "Poisoned", "Stunned", "Slowed", "Knocked down")  # not a message
# As a counter's target, where the game has a party.
PARTY = "party"
_NAME_IT = Text("Name it…")
_MOST_OFFERED = 12


def counter_names(
    game: AnyGame, table: AnyTable, holder: Markable | None = None, language: Language = ENGLISH
) -> list[str]:
    """Return the counters in use, then the usual ones. With a holder, only those of its sort."""
    is_player = isinstance(holder, Player)
    alike = [each for each in table.markables() if holder is None or isinstance(each, Player) == is_player]
    usual = game.player_counters if is_player else game.piece_counters
    used = (counter.name for each in alike for counter in each.counters)
    return _with_the_usual(used, [*(game.player_counters if holder is None else ()), *usual], language)


def condition_names(table: AnyTable, language: Language = ENGLISH) -> list[str]:
    return _with_the_usual(_conditions_at(table), USUAL_CONDITIONS, language)


def _conditions_at(table: AnyTable) -> list[str]:
    return [name for each in table.markables() for name in each.condition_names()]


def _with_the_usual(used: Iterable[str], usual: Iterable[str], language: Language) -> list[str]:
    names = _distinct(used)
    in_use = set(map(fold, names))
    return _distinct([*names, *(own_words(each, language) for each in usual if fold(each) not in in_use)])


def _as_in_use(typed: str, usual: Iterable[str], used: Sequence[str], language: Language) -> str | None:
    """Return the name under which this is in use. One of ours is the same in English and in the table's language."""
    pairs = ((fold(each), fold(own_words(each, language))) for each in usual)
    alike = next((pair for pair in pairs if fold(typed) in pair), ())
    return next((name for wanted in (fold(typed), *alike) for name in used if fold(name) == wanted), None)


def plus_and_minus_of_counters(holder: Markable) -> Iterator[SetCounter]:
    for counter in holder.counters:
        for by in (1, -1):
            if 0 <= counter.value + by <= STAT_MAX:
                yield SetCounter(name=counter.name, target=holder.id, by=by)


def counter_changes(game: AnyGame, table: AnyTable) -> Iterator[SetCounter]:
    for holder in table.markables():
        yield from counter_changes_of(game, table, holder)


def counter_changes_of(game: AnyGame, table: AnyTable, holder: Markable) -> Iterator[SetCounter]:
    """List plus and minus, taking away one that is at 0, starting the likeliest other, and asking for any."""
    yield from plus_and_minus_of_counters(holder)
    yield from (SetCounter(name=each.name, target=holder.id, remove=True) for each in holder.counters if not each.value)
    if len(holder.counters) < MOST_COUNTERS:
        unused = (name for name in counter_names(game, table, holder) if not ours_among(name, holder.counters))
        if likeliest := next(unused, None):
            yield SetCounter(name=likeliest, target=holder.id, by=1)
        yield SetCounter(target=holder.id)


def condition_changes(game: AnyGame, table: AnyTable) -> Iterator[SetCondition]:
    if game.has_own_conditions:
        return
    for piece in table.pieces:
        if len(piece.conditions) < MOST_CONDITIONS:
            yield SetCondition(target=piece.id)
        yield from (SetCondition(target=piece.id, name=name, clear=True) for name in piece.conditions)


def set_counter(game: AnyGame, play: Play[Any], action: SetCounter) -> None:
    if party := _party(game, play.table, action):
        _set_for_the_party(game, play, action, party)
        return
    holder = _holder(play, action)
    play.pin(target=holder.id)
    game.authorise(play, holder)
    if action.name is None:
        names = counter_names(game, play.table, holder, play.language)[:_MOST_OFFERED]
        options = [Option(Text("{counter} +1", counter=name), action.but(name=name)) for name in names]
        prompt = Text("Which counter for {holder}?", holder=play.table.label(holder))
        raise Question(prompt, [*options, Option(_NAME_IT, action, typed="name")])
    if [action.by is not None, action.to is not None, action.remove].count(True) > 1:
        raise RuleError(Text("Give only one of by, to and remove."))
    name = _counter_meant(game, play, holder, action)
    if action.remove:
        _remove_counter(play, holder, name)
    else:
        _change_counter(play, holder, name, action)


def _counter_meant(game: AnyGame, play: Play[Any], holder: Markable, action: SetCounter) -> str:
    typed = valid_name(action.name or "")
    usual = (*game.player_counters, *game.piece_counters)
    used = [counter.name for each in (holder, *play.table.markables()) for counter in each.counters]
    own = used[: len(holder.counters)]
    name = _as_in_use(typed, usual, own, play.language) or _as_in_use(typed, usual, used, play.language)
    # The button that starts one is made in no language. What was typed stays as it is.
    if name is None and typed in usual and isinstance(action.target, int) and action.by == 1:
        name = own_words(typed, play.language)
    return _spelled_as(name or typed, counter_names(game, play.table, None, play.language))


def _party(game: AnyGame, table: AnyTable, action: SetCounter) -> Sequence[Markable]:
    if not isinstance(target := action.target, str) or exactly(target, table.markables()):
        return ()
    names = (each.name for each in table.markables())
    is_for_all = fold(target) in (PARTY, "the party", "all", "everyone") or _translates(target, PARTY, names)
    return game.party(table, action.name) if is_for_all else ()


def _set_for_the_party(game: AnyGame, play: Play[Any], action: SetCounter, party: Sequence[Markable]) -> None:
    for holder in party:
        game.authorise(play, holder)
    if action.name is None:
        names = counter_names(game, play.table, None, play.language)[:_MOST_OFFERED]
        options = [*(Option(name, action.but(name=name)) for name in names), Option(_NAME_IT, action, typed="name")]
        raise Question(Text("Which counter for the whole party?"), options)
    if action.by is None and action.to is None and not action.remove:
        raise ask_number(Text("How much {counter} does each get?", counter=action.name), action, "by", (1, 2, 3, 5, 10))
    holders = [each for each in party if exactly(action.name, each.counters)] if action.remove else party
    for holder in holders or party:
        set_counter(game, play, action.but(target=holder.id))


def _remove_counter(play: Play[Any], holder: Markable, name: str) -> None:
    label = play.table.label(holder)
    old = find_named(name, holder.counters, Text("counter of {holder}", holder=label))
    play.update(holder, counters=tuple(each for each in holder.counters if each is not old))
    play.emit(CounterSet(holder=label, subject=holder.id, name=old.name, before=old.value, after=None))


def _change_counter(play: Play[Any], holder: Markable, name: str, action: SetCounter) -> None:
    label = play.table.label(holder)
    old = exactly(name, holder.counters)
    if old is None and len(holder.counters) == MOST_COUNTERS:
        raise RuleError(
            Text(
                "{holder} holds {most} counters. Take one away with /counter remove:True.",
                holder=label,
                most=MOST_COUNTERS,
            )
        )
    before = old.value if old else None
    after = _value_after(before or 0, action)
    if not 0 <= after <= STAT_MAX:
        raise RuleError(
            Text(
                "That would put {counter} of {holder} at {value:,}, and a counter runs from 0 to {most:,}.",
                counter=name,
                holder=label,
                value=after,
                most=STAT_MAX,
            )
        )
    new = Counter(name=name, value=after)
    counters = tuple(new if each is old else each for each in holder.counters) if old else (*holder.counters, new)
    play.update(holder, counters=counters)
    play.emit(CounterSet(holder=label, subject=holder.id, name=name, before=before, after=after))
    stat = exactly(name, holder.stats())
    if old is None and stat:
        play.remark(
            Text("This counter is apart from the game's own {stat}, which /adjust changes.", stat=term(stat.name))
        )


def _value_after(before: int, action: SetCounter) -> int:
    if action.to is not None:
        return action.to
    if action.by is not None:
        return before + action.by
    return before + 1


def set_condition(game: AnyGame, play: Play[Any], action: SetCondition) -> None:
    if game.has_own_conditions:
        game.set_condition(play, action)
        return
    piece = _piece(game, play, action)
    play.pin(target=piece.id)
    game.authorise(play, piece)
    if action.clear:
        _clear(play, piece, action)
    else:
        _afflict(play, piece, action)


def put_on(play: Play[Any], holder: Bearer, name: str, rounds: int | None) -> str | None:
    """Give a holder a condition in place of the same one with another value, and return that one."""
    kept = [each for each in holder.conditions if not is_the_same_condition(each, name)]
    timers = [each for each in holder.timers if each.name in kept]
    if rounds:
        timers.append(Timer(name=name, rounds=rounds))
    play.update(holder, conditions=(*kept, name), timers=tuple(timers))
    if warning := warning_of_its_length(name):
        play.remark(warning)
    return next((each for each in holder.conditions if each not in kept and fold(each) != fold(name)), None)


def has_room_for(holder: Bearer, name: str | None) -> bool:
    replaces_one = name is not None and any(is_the_same_condition(each, name) for each in holder.conditions)
    return replaces_one or len(holder.conditions) < MOST_CONDITIONS


def count_down(play: Play[Any]) -> None:
    """Take a round off each condition that lasts a number of them."""
    for holder in play.table.things():
        if not isinstance(holder, Bearer) or not holder.timers:
            continue
        timers = [each for each in holder.timers if each.name in holder.conditions]
        over = [each.name for each in timers if each.rounds == 1]
        play.update(
            holder,
            conditions=tuple(each for each in holder.conditions if each not in over),
            timers=tuple(each.but(rounds=each.rounds - 1) for each in timers if each.rounds > 1),
        )
        for name in over:
            play.remark(Text("{condition} has worn off {holder}.", condition=name, holder=play.table.label(holder)))


def _afflict(play: Play[Any], piece: Piece, action: SetCondition) -> None:
    label = play.table.label(piece)
    held = [Word(name) for name in piece.conditions]
    typed, rounds = without_its_rounds(tidy(action.name)) if action.name else (action.name, None)
    if not has_room_for(piece, typed):
        raise RuleError(
            Text(
                "{holder} holds {most} conditions. Take one off with /condition clear:True.",
                holder=label,
                most=MOST_CONDITIONS,
            )
        )
    known = condition_names(play.table, play.language)
    if typed is None:
        options = [Option(name, action.but(name=name)) for name in known if not exactly(name, held)][:_MOST_OFFERED]
        prompt = Text(
            "What is put on {holder}? These names are only labels, and no rule of the game. "
            "You can also type one like “Burning for 2 rounds” or “Frightened 2”.",
            holder=label,
        )
        raise Question(prompt, [*options, Option(_NAME_IT, action, typed="name")])
    name = valid_name(typed)
    name = _spelled_as(_as_in_use(name, USUAL_CONDITIONS, _conditions_at(play.table), play.language) or name, known)
    if exactly(name, held) and rounds == piece.rounds_left(name):
        clear = Option(Text("Clear {condition}", condition=name), action.but(name=name, clear=True))
        raise RuleError(Text("{holder} has {condition} already.", holder=label, condition=name), [clear])
    replaced = put_on(play, piece, name, rounds)
    play.emit(ConditionSet(holder=label, name=name, rounds=rounds, replaces=replaced))


def _clear(play: Play[Any], piece: Piece, action: SetCondition) -> None:
    label = play.table.label(piece)
    held = [Word(name) for name in piece.conditions]
    if not held:
        raise RuleError(Text("{holder} has no condition to clear.", holder=label))
    if action.name is not None:
        name = find_named(play._as_named(action.name, held), held, Text("condition on {holder}", holder=label)).name
    elif len(held) == 1:
        name = held[0].name
    else:
        options = [Option(name, action.but(name=name)) for name in piece.conditions]
        raise Question(Text("Clear which from {holder}?", holder=label), options)
    play.update(piece, conditions=tuple(each for each in piece.conditions if each != name))
    play.emit(ConditionSet(holder=label, name=name, cleared=True))


def _holder(play: Play[Any], action: SetCounter) -> Markable:
    table = play.table
    if action.target is not None:
        holder: Markable = play.find(action.target, table.markables(), Text("piece or player"))
        return holder
    own: Player | None = table.seat_of(play.actor.user)
    if own and action.name is not None:
        return own
    holders = sorted(table.markables(), key=lambda each: (not isinstance(each, Player), not play.owns(each)))
    if not holders:
        raise RuleError(Text("Nobody is seated. Take a seat with /table join."))
    options = [Option(table.label(each), action.but(target=each.id)) for each in holders]
    raise Question(Text("A counter for whom?"), options)


def _piece(game: AnyGame, play: Play[Any], action: SetCondition) -> Piece:
    table = play.table
    noun = term(game.piece_type.noun)
    if action.target is not None:
        piece: Piece = play.find(action.target, table.pieces, noun)
        return piece
    if pieces := [each for each in table.pieces if each.conditions or not action.clear]:
        options = [Option(table.label(each), action.but(target=each.id)) for each in pieces]
        raise Question(Text("Which {noun}?", noun=noun), options)
    if action.clear:
        raise RuleError(Text("There is no condition to clear."))
    raise RuleError(Text("There is no {noun} here yet.", noun=noun))


def _spelled_as(name: str, known: Iterable[str]) -> str:
    """Return the table's own spelling of a name, however a phone capitalises it."""
    return next((each for each in known if fold(each) == fold(name)), name)


def _distinct(names: Iterable[str]) -> list[str]:
    first: dict[str, str] = {}
    for name in dict.fromkeys(names):
        first.setdefault(fold(name), name)
    return list(first.values())
