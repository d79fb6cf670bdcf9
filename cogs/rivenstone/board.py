"""A Rivenstone table in words and as a picture."""

from cogs.kit.present.markdown import SHARD, bold, dotted, plain
from cogs.kit.present.picture import Crystal, Mark, Meter, Picture, Row, Shards
from engine.base.text import counted
from engine.rivenstone.state import Model, RivenstoneTable, Warband


def balance(table: RivenstoneTable, player: Warband) -> str:
    left = table.eruption.left_for(player.id) if table.eruption else 0
    return dotted(
        f"{bold(player.name)} {SHARD} **{player.shards}**", f"vigor {player.vigor}", left and f"{left} to harvest"
    )


def status(table: RivenstoneTable) -> list[str]:
    turn = table.turn_name and f"{plain(table.turn_name)}'s turn"
    return [*(balance(table, player) for player in table.players), f"-# {dotted(f'Round {table.round}', turn)}"]


def board(table: RivenstoneTable, *, only_counters: bool = False) -> list[str]:
    lines = [f"{plain(table.turn_name)}'s turn"] if table.turn_name else []
    lines.append(f"Deposits: {_deposits(table)}")
    if eruption := table.eruption:
        lines.append(
            f"🌋 {eruption.deposit} is erupting: {eruption.reach.title()}, {counted(eruption.icons, 'shard')} each"
        )
    for player in table.players:
        models = [model for model in table.pieces_of(player) if model.consumed or not only_counters]
        lines += ["", balance(table, player), *(f"- {dotted(plain(model.name), *_facts(model))}" for model in models)]
    return lines


def picture(table: RivenstoneTable) -> Picture:
    crystals = [Crystal(deposit.name, deposit.exhausted) for deposit in table.deposits]
    rows = [Row("Deposits" if len(crystals) <= 7 else "", crystals)]
    for player in table.players:
        rows.append(Row(player.name, [f"vigor {player.vigor}", Shards(player.shards)], heading=True))
        rows += [Row(model.name, _marks(model), out=model.destroyed) for model in table.pieces_of(player)]
    shards = ", ".join(f"{player.name} has {counted(player.shards, 'shard')}" for player in table.players)
    subtitle = dotted(f"Round {table.round}", table.turn_name and f"{table.turn_name}'s turn")
    return Picture(
        "Rivenstone", subtitle, rows, f"Rivenstone board. {subtitle}. {shards}. Deposits: {_deposits(table)}."
    )


def summary(table: RivenstoneTable) -> list[str]:
    lines = [dotted(counted(table.round, "round"), counted(table.eruptions, "eruption"))]
    for player in table.players:
        score = player.score
        lines += [
            "",
            f"{bold(player.name)} ends with {player.shards} {SHARD}",
            f"- Harvested {score.harvested}, consumed {score.consumed}",
            f"- Damage: {score.harvest_damage} from harvests, {score.threshold_damage} from Threshold",
        ]
        if score.harvested:
            gap = score.expected_failures - score.failed_rolls
            luck = "lucky" if gap >= 0.5 else "unlucky" if gap <= -0.5 else "as expected"
            odds = (
                f"{score.expected_failures:.1f} by the {'stand-in die' if table.settings.skill_die is None else 'odds'}"
            )
            lines.append(f"- Luck: {counted(score.failed_rolls, 'failed roll')} against {odds}, so {luck}")
    return lines


def _deposits(table: RivenstoneTable) -> str:
    sets = {
        word: [each.name for each in table.deposits if each.exhausted == spent]
        for word, spent in (("ready", False), ("exhausted", True))
    }
    return dotted(*(f"{', '.join(names)} {word}" for word, names in sets.items() if names))


def _damage(model: Model, word: str = "damage") -> str:
    return f"{word} {model.damage}{f'/{model.health}' if model.health else ''}" if model.damage else ""


def _facts(model: Model) -> list[str]:
    if model.destroyed:
        return ["☠️ destroyed"]
    threshold = (
        f"{model.consumed} consumed, Threshold {model.threshold}" if model.consumed else (model.type or "").title()
    )
    return [threshold, _damage(model), "infused" if model.infused else ""]


def _marks(model: Model) -> list[Mark]:
    if model.destroyed:
        return ["destroyed"]
    notes = dotted("infused" if model.infused else "", _damage(model, "dmg"))
    marks: list[Mark] = [notes] if notes else []
    return marks + ([Meter(model.consumed, model.threshold)] if model.threshold else [])
