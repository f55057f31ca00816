"""The reading options: all that decides which index a source gives. This module stays light."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal

from salton.core.option_set import Option, OptionSet
from salton.core.sources.source import ReadOptions

Unit = Literal["paragraph", "article"]


@dataclass(frozen=True)
class IndexOptions(OptionSet):
    """None leaves the choice to Salton."""

    read: ReadOptions = field(default_factory=ReadOptions)
    chosen_unit: Annotated[
        Unit | None, Option("Count by paragraph (default) or article.", "UNIT", name="unit")
    ] = None
    language: Annotated[
        str | None, Option("The language, such as de. Guessed by default.", "CODE")
    ] = None

    @property
    def unit(self) -> Unit:
        return self.chosen_unit or "paragraph"

    def normalised(self) -> "IndexOptions":
        """With the language as its code."""
        from salton.core.text.languages import language_code

        return replace(self, language=self.language and language_code(self.language))

    def given(self) -> dict[str, Any]:
        """Naming the default unit gives the same index as naming none."""
        return {
            name: v for name, v in super().given().items() if (name, v) != ("unit", "paragraph")
        }
