"""Text for users goes through `_` or `ngettext`, in whole sentences with named placeholders."""

import gettext
import io

from svmgui.locations import RESOURCES

LANGUAGES = {"en": "English", "zh": "简体中文"}

_language = "en"
_catalogue = gettext.NullTranslations()


def set_language(code: str) -> None:
    """English is the source. Each other language is a gettext catalogue, read as it stands."""
    global _language, _catalogue
    _language, _catalogue = code, gettext.NullTranslations()
    if code != "en":
        import polib

        entries = polib.pofile(str(RESOURCES / "translations" / f"{code}.po"))
        _catalogue = gettext.GNUTranslations(io.BytesIO(entries.to_binary()))


def language() -> str:
    return _language


def _(message: str) -> str:
    return _catalogue.gettext(message) if message else ""


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue.ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Mark text in a table for translation. It is passed to `_` when shown."""
    return message
