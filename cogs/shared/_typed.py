"""Which languages a user's own text may be in."""

from cogs.kit.runtime.context import Context
from engine.base._languages import Catalogue


async def languages_of(context: Context) -> list[Catalogue]:
    """Return the table's language and then the user's, leaving out English."""
    await context.known_head()
    both = dict.fromkeys(context._language_for(private=private) for private in (False, True))
    return [each for each in both if isinstance(each, Catalogue)]
