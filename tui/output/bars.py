"""A number as a bar of block characters, for the screen and the command line."""

_EIGHTHS = " ▏▎▍▌▋▊▉"


def bar_text(value: float, largest: float, width: int) -> str:
    """A negative value's bar is hollow, so that its sign shows without colour."""
    whole, eighths = divmod(round(8 * width * abs(value) / largest) if largest else 0, 8)
    return "░" * max(whole, 1) if value < 0 else ("█" * whole + _EIGHTHS[eighths]).rstrip()
