"""Names that a release had, and where each is now. The project itself uses none of them."""

from engine.base.aliases import Aliases

ALIASES = Aliases(
    modules={
        "data.library": "data.library",
    },
    names={
        "data.errors": {"DamagedKeepsake": "DamagedSavedItem"},
        "data.schema": {"KeepsakeRow": "SavedItemRow", "KEEPSAKES": "SAVED_ITEMS"},
        "data.ledger": {"Thrower": "OwedDiceFirst"},
        "data.library": {"Shelf": "SavedKind"},
    },
    arguments={"shelf": "saved_kind"},
)
