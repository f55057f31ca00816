"""The explorer's colours. Text names a style, such as `muted`, and the theme defines it.

The dark and light themes use the 256-colour palette, whose codes are half as long as true colour.
"""

from rich.theme import Theme

_TERMINAL_HUES = ("magenta", "green", "red", "blue")


def _palette_theme(
    *,
    back: int,
    band: int,
    frame: int,
    faint: int,
    muted: int,
    text: int,
    accent: int,
    bar: int,
    hues: tuple[int, ...],
    regions: tuple[int, ...],
) -> Theme:
    gold, green, red, violet = (f"color({hue})" for hue in hues)
    return Theme(
        {
            "base": f"color({text}) on color({back})",
            "muted": f"color({muted})",
            "caption": f"italic color({muted})",
            "tab": f"bold color({back}) on color({accent})",
            "set_aside": f"color({faint})",
            "frame": f"color({frame})",
            "accent": f"color({accent})",
            "heading": f"bold color({accent})",
            "selected": f"on color({band})",
            "topic": f"bold {gold}",
            "term": f"bold {green}",
            "related": green,
            "against": red,
            "warning": red,
            "mark": violet,
            "bar": f"color({bar})",
        }
        | {f"series{n}": f"bold {hue}" for n, hue in enumerate((gold, green, red, violet))}
        | {f"region{n}": f"color({hue})" for n, hue in enumerate(regions)}
    )


THEMES = {
    "dark": _palette_theme(
        back=234,
        band=237,
        frame=240,
        faint=243,
        muted=245,
        text=253,
        accent=74,
        bar=31,
        hues=(222, 114, 174, 176),
        regions=(137, 65, 131, 97),
    ),
    "light": _palette_theme(
        back=231,
        band=254,
        frame=249,
        faint=245,
        muted=243,
        text=235,
        accent=25,
        bar=110,
        hues=(130, 28, 124, 90),
        regions=(179, 108, 174, 140),
    ),
    # The terminal's own colours. Every distinction also shows with no colour at all.
    "terminal": Theme(
        {
            "base": "none",
            "muted": "dim",
            "caption": "dim",
            "tab": "bold reverse",
            "set_aside": "dim",
            "frame": "dim",
            "accent": "cyan",
            "heading": "bold reverse cyan",
            "selected": "bold",
            "topic": "bold underline magenta",
            "term": "bold underline green",
            "related": "underline green",
            "against": "red",
            "warning": "bold red",
            "mark": "magenta",
            "bar": "cyan",
        }
        | {f"series{n}": f"bold {c}" for n, c in enumerate(_TERMINAL_HUES)}
        | {f"region{n}": f"dim {c}" for n, c in enumerate(_TERMINAL_HUES)}
    ),
}
