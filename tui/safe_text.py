"""Makes text from files and users safe to print: no control code, and no markup, takes effect."""

from typing import TYPE_CHECKING

from salton.core.safe_text import CONTROL as CONTROL
from salton.core.safe_text import printable as printable

if TYPE_CHECKING:
    from rich.style import StyleType
    from rich.text import Text


def as_text(text: str, style: "StyleType" = "") -> "Text":
    """One line for a widget, which would read a plain `str` as markup."""
    from rich.text import Text

    return Text(printable(text), style)
