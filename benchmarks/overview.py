"""Time an overview report, in a new process each time: python -m benchmarks.overview CORPUS"""

import os
import resource
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

RUNS = 3


def main(corpus: str) -> None:
    with TemporaryDirectory() as folder:
        page, times = Path(folder) / "report.html", []
        command = [sys.executable, "-m", "salton.tui.cli", "report", corpus, "--output", str(page)]
        environment = os.environ | {"SALTON_DATA_DIR": folder}  # with no saved items
        for _ in range(1 + RUNS):
            start, used = time.perf_counter(), _cpu_time()
            subprocess.run(command, env=environment, check=True, capture_output=True)
            times.append((time.perf_counter() - start, _cpu_time() - used))
        wall, cpu = map(median, zip(*times[1:], strict=True))  # The first run may index.
        print(f"{wall:.1f} s, {cpu:.1f} s of CPU, {page.stat().st_size / 1000:.0f} kB")


def _cpu_time() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


if __name__ == "__main__":
    main(sys.argv[1])
