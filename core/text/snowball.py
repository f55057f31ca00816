"""NLTK's Snowball stemmers, run in a child process.

Importing all of NLTK takes a second. A child can load the stemmers alone, and stems on a core of
its own. The caller's own modules stay as they were.
"""

import json
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from typing import Self

from salton.core.text import snowball_child


class Stemmer(ExitStack):
    """Starts loading on entry. The child answers one call of `stem`, and ends on exit."""

    _child: "subprocess.Popen[bytes] | None" = None

    def __enter__(self) -> Self:
        # A frozen program's `sys.executable` is that program, not Python.
        if sys.executable and not hasattr(sys, "frozen") and "nltk.stem" not in sys.modules:
            command = [sys.executable, "-PS", snowball_child.__file__, *map(str, sys.path)]
            with suppress(OSError):
                pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
                self._child = self.enter_context(
                    subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=nowhere)
                )
                self.callback(self._child.kill)
        return self

    def stem(self, words: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
        """As `snowball_child.stem`, which runs in this process if no child can answer."""
        if not any(words.values()):
            return {language: [] for language in words}
        child, self._child = self._child, None
        if child:
            answer, _ = child.communicate(json.dumps(words).encode())
            with suppress(ValueError):
                return dict(json.loads(answer))
        return snowball_child.stem(words)
