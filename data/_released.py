"""Names that a release had, and where each is now. The project itself uses none of them."""

from engine.base.aliases import Aliases

ALIASES = Aliases(
    modules={
        "data.library": "data.library",
    },
    names={
        "data.entry": {
            "encode": "data.rows:encode",
            "decode": "data.rows:decode",
            "table_from": "data.rows:table_from",
        },
        "data.store": {"UNDO_DEPTH": "data.pruning:UNDO_DEPTH"},
        "data.errors": {"DamagedKeepsake": "DamagedSavedItem"},
        "data.schema": {"KeepsakeRow": "SavedItemRow", "KEEPSAKES": "SAVED_ITEMS"},
        "data.ledger": {"Thrower": "OwedDiceFirst"},
        "data.library": {"Shelf": "SavedKind"},
    },
    arguments={"shelf": "saved_kind"},
)
