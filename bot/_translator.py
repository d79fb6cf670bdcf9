"""What Discord shows of the commands, in each user's language. Their names stay, so that every habit works."""

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from engine.base._languages import CODES, code_for, language_for

_TRANSLATED = (
    Location.command_description,
    Location.group_description,
    Location.parameter_description,
    Location.choice_name,
)


class Translator(app_commands.Translator):
    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        code = code_for(locale.value)
        if code not in CODES or context.location not in _TRANSLATED:
            return None
        language = language_for(code)
        translation = language.pgettext("commands", string.message)
        if translation == string.message and context.location is Location.choice_name:
            translation = language.pgettext("terms", string.message)
        # Discord would refuse every command for one that is too long.
        return translation if translation != string.message and len(translation) <= 100 else None
