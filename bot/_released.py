"""Names that a release had, and where each is now. The project itself uses none of them."""

from engine.base.aliases import Aliases

ALIASES = Aliases(
    names={"bot.client": {"Shardkeeper.desk": "services"}},
)
