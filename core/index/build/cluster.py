"""Runs the map step on a Dask cluster."""

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from typing import TYPE_CHECKING

from salton.core.errors import SaltonError, extra
from salton.core.index import manifest
from salton.core.index.build.mapping import Job, Submit
from salton.core.sources.disk.files import SourceChanged

if TYPE_CHECKING:
    from distributed import Client

CONNECT_SECONDS = 4
_LARGE_TASK_WARNING = "distributed.admin.large-graph-warning-threshold"


@contextmanager
def connect(address: str) -> Iterator[tuple[Submit, int]]:
    """How to submit a job to the cluster, and how many it runs at once."""
    if not find_spec("distributed"):
        raise SaltonError(f"--scheduler needs {extra('cluster')}.")
    from distributed import Client, KilledWorker
    from distributed.client import ClosedClientError

    with _quiet():
        # Made in two steps, so that one that fails can be closed. The garbage collector would
        # close it at any moment, and deadlocks if another client is starting then.
        client = Client.__new__(Client)
        try:
            Client.__init__(client, address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            client.close()
            raise SaltonError(f"No Dask scheduler answers at {address}.") from error
        try:
            with client:
                _check(client, address)
                # Not `get_executor`: its futures never end if the scheduler dies during a transfer.
                width = sum(client.nthreads().values())
                yield lambda job: client.submit(Job.make, job, pure=False), width
        except KilledWorker as error:
            raise SaltonError("Workers keep dying on one part. Give them more memory.") from error
        except SourceChanged as error:
            raise SourceChanged(f"{error} Every worker must see this file as you do.") from error
        except (CancelledError, ClosedClientError, OSError) as error:
            if getattr(error, "errno", None):  # the disk's: Dask's own errors have no number
                raise
            raise SaltonError(
                f"The Dask scheduler at {address} was lost. The next run resumes from here."
            ) from error


@contextmanager
def _quiet() -> Iterator[None]:
    """Dask logs the failures that it also raises, and warns of parts that carry their text."""
    import dask

    with ExitStack() as stack:
        stack.enter_context(dask.config.set({_LARGE_TASK_WARNING: "1TB"}))
        for logger in map(logging.getLogger, ("distributed", "distributed.client")):
            stack.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.CRITICAL)
        yield


def _check(client: "Client", address: str) -> None:
    """Another release could tokenise otherwise, and nothing would show it."""
    try:
        client.wait_for_workers(1, timeout=CONNECT_SECONDS)
    except TimeoutError:
        raise SaltonError(f"The Dask scheduler at {address} has no workers.") from None
    try:
        builds = {client.run_on_scheduler(_build), *client.run(_build).values()}
    except (ImportError, AttributeError):
        builds = set()
    if builds != {manifest.BUILD}:
        raise SaltonError(
            f"The scheduler at {address} and its workers all need this release of Salton."
        )


def _build() -> int:
    return manifest.BUILD
