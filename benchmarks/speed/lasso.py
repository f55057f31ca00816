"""The Lasso peers. Each follows a warm path to k terms, with its matrix ready in memory."""

import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np

from benchmarks.speed.report import timed

K = 24
RATIO = 0.8
"""Of one penalty to the last. A coarse path is the quickest way to k terms."""


class Task(NamedTuple):
    documents: Any
    labels: Any
    columns: Any


def skglm_seconds(present: Any, tasks: Sequence[Task]) -> list[float]:
    from skglm.datafits import Quadratic
    from skglm.penalties import L1
    from skglm.solvers import AndersonCD

    def path(x: Any, y: Any) -> None:
        solver, datafit = AndersonCD(tol=1e-3 * y.std(), fit_intercept=True), Quadratic()
        w, fitted = np.append(np.zeros(x.shape[1]), y.mean()), np.full(len(y), y.mean())
        top = np.abs(x.T @ (y - y.mean())).max() / len(y)
        for alpha in top * RATIO ** np.arange(1, 40):
            w = solver.solve(x, y, datafit, L1(alpha), w, fitted)[0]
            if np.count_nonzero(w[:-1]) >= K:
                break

    seconds = []
    for task in [tasks[0], *tasks]:
        x = present[:, task.columns]
        x = x[task.documents].tocsc() if len(task.documents) < x.shape[0] else x
        shares = np.diff(x.indptr) / x.shape[0]
        x.data = np.repeat(1 / np.sqrt(np.maximum(shares * (1 - shares), 1e-12)), np.diff(x.indptr))
        seconds.append(timed(path, x, task.labels.astype(float)))
    return seconds[1:]


def glmnet_seconds(present: Any, tasks: Sequence[Task]) -> list[float] | None:
    """None where R is not installed."""
    if not (rscript := shutil.which("Rscript")):
        return None
    arrays = {"rows": present.indices, "offsets": present.indptr, "shape": present.shape}
    arrays["count"] = [len(tasks)]
    for number, task in enumerate(tasks):
        arrays |= {f"{name}{number}": values for name, values in task._asdict().items()}
    with TemporaryDirectory() as folder:
        for name, values in arrays.items():
            np.asarray(values, np.int32).tofile(Path(folder, name))
        command = [rscript, Path(__file__).with_name("glmnet.R"), folder, str(K), str(RATIO)]
        output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    return [float(each) for each in output.split()]
