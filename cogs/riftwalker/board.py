"""A Rift Walker fight in words and as a picture. A veiled foe gets words in place of numbers."""

from collections import Counter
from collections.abc import Iterable

from cogs.kit.picture import DieMark, Mark, Picture, Row
from cogs.kit.text import bold, dotted, plain
from engine.names import by_id
from engine.riftwalker.bestiary import POOLS
from engine.riftwalker.flow import suggestion
from engine.riftwalker.state import Foe, RiftTable, Walker
from engine.riftwalker.veil import GRADES
from engine.text import counted, listed

# The author's colours: green Endurance, blue Will, red Threat, white Actions, light blue for a hazard.
_TRACKS = {"endurance": ("🟢", "E", "#6fd08c"), "will": ("🔵", "W", "#6ea3ff"), "hp": ("🩵", "HP", "#b5ecff")}
_THREAT, _ACTIONS, _POOL, _HURT_POOL = "#ff7b72", "#f4f6fb", "#d9c8ff", "#f2b441"
_POOL_LETTERS = {"might": "Mt", "speed": "Sp", "mind": "Md", "social": "So"}


def looks(foe: Foe) -> str:
    """How hurt a veiled foe looks."""
    return GRADES[min(foe.left(track) for track in foe.tracks)]


def numbers(foe: Foe) -> str:
    """A foe's state in a few plain words."""
    if foe.veiled:
        return looks(foe)
    return " ".join([*(f"{_TRACKS[track][1]} {foe.left(track)}" for track in foe.tracks), f"T {foe.threat}"])


def foe_line(table: RiftTable, foe: Foe) -> str:
    if foe.defeated:
        return f"- ~~{plain(foe.name)}~~ {foe.fate or 'defeated'}"
    if foe.veiled:
        stats = dotted(looks(foe), "can act" if foe.actions else "has acted")
    else:
        tracks = (f"{_TRACKS[track][0]}{_TRACKS[track][1]} {foe.left(track)}/{foe.most(track)}" for track in foe.tracks)
        stats = " ".join([*tracks, f"🔴T {foe.threat}", f"⚪A {foe.actions}/{foe.per_round}"])
    ward = by_id(foe.guarding, table.foes)
    barrier = foe.barrier and ("barrier" if foe.veiled else f"barrier {foe.barrier}")
    guards = ward and f"guards {plain(ward.name)}"
    return f"- {bold(foe.name)} {dotted(stats, barrier, guards, *map(plain, foe.conditions))}"


def walker_line(walker: Walker) -> str:
    pools = (f"{p.title()} {walker.pool(p)}{f'/{walker.most(p)}' * (walker.pool(p) < walker.most(p))}" for p in POOLS)
    conditions = (bold(each.condition) for each in walker.afflictions)
    return f"- {bold(walker.name)} {dotted(*pools, walker.armour and f'armour {walker.armour}', *conditions)}"


def up_next(table: RiftTable) -> str:
    """Plain text."""
    if not table.living:
        return ""
    return f"Next, perhaps: {name}" if (name := suggestion(table)) else "Everyone has acted"


def board(table: RiftTable) -> list[str]:
    gm = by_id(table.gm, table.players)
    lines = [plain(dotted(gm and f"GM {gm.name}", up_next(table)))]
    lines += _section("Foes", (foe_line(table, foe) for foe in sorted(table.foes, key=lambda foe: foe.defeated)))
    lines += _section("Walkers", map(walker_line, table.pieces))
    lines += _section("Clocks", (f"- {bold(each.name)} {_time_left(each.rounds)}" for each in table.clocks))
    waiting = Counter(defence.walker for _, defence in table.open_defences())
    return lines + _section(
        "Open defences", (f"- {plain(w.name)}: {waiting[w.id]}" for w in table.pieces if waiting[w.id])
    )


def picture(table: RiftTable) -> Picture:
    rows = [Row("Foes", [] if table.living else ["none standing"], heading=True)]
    rows += [Row(foe.name, _marks(foe), out=foe.defeated) for foe in sorted(table.foes, key=lambda foe: foe.defeated)]
    rows += [Row(clock.name, [DieMark("", str(clock.rounds), _TRACKS["hp"][2]), "rounds"]) for clock in table.clocks]
    rows.append(Row("Walkers", [] if table.pieces else ["none yet"], heading=True))
    for walker in table.pieces:
        colours = {pool: _HURT_POOL if walker.pool(pool) < walker.most(pool) else _POOL for pool in POOLS}
        rows.append(Row(walker.name, [DieMark(_POOL_LETTERS[p], str(walker.pool(p)), colours[p]) for p in POOLS]))
    foes = ", ".join(f"{foe.name} ({numbers(foe)})" for foe in table.living) or "none"
    subtitle = dotted(f"Round {table.round}", up_next(table))
    return Picture("Rift Walker", subtitle, rows, f"Rift Walker board. Round {table.round}. Foes standing: {foes}.")


def summary(table: RiftTable) -> list[str]:
    fates = Counter(foe.fate or "defeated" if foe.defeated else "still standing" for foe in table.foes)
    score = table.score
    return [
        f"**The fight, after {counted(table.round, 'round')}**",
        f"Foes: {listed(f'{count} {fate}' for fate, count in fates.items()) or 'none'}",
        f"Defences: {score.passed} passed, {score.failed} failed",
        f"Damage: {score.dealt} dealt, {score.suffered} taken",
        *map(walker_line, table.pieces),
    ]


def _section(title: str, lines: Iterable[str]) -> list[str]:
    lines = list(lines)
    return ["", f"**{title}**", *lines] if lines else []


def _time_left(rounds: int) -> str:
    return f"{counted(rounds, 'round')} left" if rounds else "has run out"


def _marks(foe: Foe) -> list[Mark]:
    if foe.defeated:
        return [foe.fate or "defeated"]
    if foe.veiled:
        return [looks(foe)]
    marks: list[Mark] = [DieMark("B", str(foe.barrier), _POOL)] * bool(foe.barrier)
    for track in foe.tracks:
        _, letter, colour = _TRACKS[track]
        marks.append(DieMark(letter, str(foe.left(track)), _TRACKS["hp"][2] if foe.hazard else colour))
    return [*marks, DieMark("T", str(foe.threat), _THREAT), DieMark("A", str(foe.actions), _ACTIONS)]
