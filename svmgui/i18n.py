"""Text for users goes through `_` or `ngettext`, in whole sentences with named placeholders."""

import gettext

from svmgui.locations import RESOURCES

_catalogue = gettext.translation("svmgui", RESOURCES / "translations", fallback=True)


def _(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue.ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Mark text in a table for translation. It is passed to `_` when shown."""
    return message
