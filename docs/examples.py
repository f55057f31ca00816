"""Run the manual's `console` examples again, and put in what they print: make screenshots

Only commands on `sample` or `sotu` are run. The other examples need an archive of the reader's.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

DOCS = Path(__file__).parent
EXAMPLE = re.compile(r"^```console\n\$ (salton \w+ (?:sample|sotu)\b[^\n]*)\n.*?^```", re.M | re.S)
WIDTH = 88


def refresh(page: Path, folder: str) -> None:
    """The commands run in `folder`, which also takes any tags that they make."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = os.environ | {"PATH": path, "COLUMNS": str(WIDTH), "SALTON_DATA_DIR": folder}

    def with_output(example: re.Match[str]) -> str:
        command = example[1]
        output = subprocess.check_output(command, shell=True, cwd=folder, env=environment)
        return f"```console\n$ {command}\n{output.decode().rstrip()}\n```"

    page.write_text(EXAMPLE.sub(with_output, page.read_text("utf-8")), "utf-8")


if __name__ == "__main__":
    for page in [DOCS.parent / "README.md", *sorted(DOCS.glob("*.md"))]:
        with tempfile.TemporaryDirectory() as folder:
            refresh(page, folder)
