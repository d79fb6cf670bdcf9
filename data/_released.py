"""Names that a release had, and where each is now. The project itself uses none of them."""

from engine.base.aliases import Aliases


def _with_an_offloader(*names: str) -> dict[str, str]:
    return {name: f"data._released_functions:{name}" for name in names}


ALIASES = Aliases(
    modules={
        "data.actions": "data.log.actions",
        "data.address": "data.db.address",
        "data.anonymising": "data.log.anonymising",
        "data.blocks": "data.log.blocks",
        "data.buttons": "data.keeping.buttons",
        "data.database": "data.db.database",
        "data.deletion": "data.log.deletion",
        "data.departures": "data.keeping.departures",
        "data.entry": "data.log.entry",
        "data.formats": "data.db.formats",
        "data.history": "data.log.history",
        "data.library": "data.keeping.library",
        "data.locks": "data.db.locks",
        "data.migrations": "data.db.migrations",
        "data.offload": "data.workers.offload",
        "data.people": "data.log.people",
        "data.postgres": "data.db.postgres",
        "data.pruning": "data.log.pruning",
        "data.reading": "data.log.reading",
        "data.records": "data.keeping.records",
        "data.results": "data.log.results",
        "data.rows": "data.log.rows",
        "data.saves": "data.files.saves",
        "data.schema": "data.db.schema",
        "data.simulation": "data.workers.simulation",
        "data.store": "data.log.store",
        "data.tls": "data.db.tls",
        "data.upkeep": "data.db.upkeep",
        "data.uploads": "data.files.uploads",
        "data.workbooks": "data.files.workbooks",
        "data.writer": "data.log.writer",
    },
    names={
        "data.log.entry": {
            "encode": "data.log.rows:encode",
            "decode": "data.log.rows:decode",
            "table_from": "data.log.rows:table_from",
        },
        "data.log.store": {"UNDO_DEPTH": "data.log.pruning:UNDO_DEPTH"},
        "data.errors": {"DamagedKeepsake": "DamagedSavedItem"},
        "data.db.schema": {"KeepsakeRow": "SavedItemRow", "KEEPSAKES": "SAVED_ITEMS"},
        "data.workers.offload": _with_an_offloader("in_worker", "read_input", "by_size"),
        "data.log.anonymising": _with_an_offloader("anonymise", "anonymise_saved_items"),
        "data.log.pruning": _with_an_offloader("prune"),
        "data.files.uploads": _with_an_offloader("read_upload"),
        "data.ledger": {"Thrower": "OwedDiceFirst"},
        "data.keeping.library": {"Shelf": "SavedKind"},
    },
    arguments={"shelf": "saved_kind"},
)
