"""Requests live in `core`, where the report uses them too."""

from salton.core.request import *  # noqa: F403
