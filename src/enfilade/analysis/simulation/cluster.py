"""Playing chunks on a Dask cluster, which itself plays a dead worker's chunk again."""

import asyncio
import pickle
from concurrent.futures import CancelledError, ThreadPoolExecutor
from importlib.metadata import version
from time import monotonic
from typing import Any

from enfilade.analysis.simulation.counts import Counts
from enfilade.analysis.simulation.trial import Trial
from enfilade.analysis.simulation.worker import play_parcel
from enfilade.core.errors import InputError
from enfilade.core.reading.names import quote

CONNECT_SECONDS = 5.0
IDLE_SECONDS = 60.0
"""How long a run waits for a worker when all of them have gone."""


class Cluster:
    """A connection to a scheduler, checked before any work is sent."""

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise InputError("--scheduler needs Dask: pip install 'enfilade[cluster]'") from None
        self._name = f"the scheduler at {quote(address)}"
        if not address.strip():
            raise InputError("--scheduler: expected an address such as tcp://HOST:8786")
        try:
            _knock(address)
            self._client: Any = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except OSError:
            raise InputError(
                f"{self._name} does not answer; is `dask scheduler` running?"
            ) from None
        except (ValueError, TypeError, RuntimeError):
            raise InputError(f"{self._name}: expected an address such as tcp://HOST:8786") from None
        try:
            self.threads = self._check_workers()
        except BaseException:
            self.close()
            raise

    def _check_workers(self) -> int:
        ours = version("enfilade")
        found = self._client.run(version, "enfilade", on_error="return")
        if not found:
            raise InputError(f"{self._name} has no workers; start some with `dask worker ADDRESS`")
        for worker, theirs in found.items():
            if theirs != ours:
                has = theirs if isinstance(theirs, str) else "none"
                raise InputError(f"the worker at {worker} needs Enfilade {ours}, and has {has}")
        return sum(self._client.nthreads().values())

    def play(self, trial: Trial, numbers: range) -> Counts:
        from distributed import KilledWorker

        try:
            parcel = pickle.dumps(trial)
            future = self._client.submit(play_parcel, trial.key, parcel, numbers, pure=False)
            return self._result(future)
        except (OSError, CancelledError, KilledWorker) as error:
            raise InputError(f"{self._name} lost the run: {error}") from None

    def _result(self, future: Any) -> Counts:
        staffed = monotonic()
        while monotonic() - staffed < IDLE_SECONDS:
            try:
                counts: Counts = future.result(timeout=IDLE_SECONDS / 10)
            except TimeoutError:
                staffed = monotonic() if self._client.nthreads() else staffed
            else:
                return counts
        raise InputError(f"{self._name} has had no workers for {IDLE_SECONDS:.0f} seconds")

    def close(self) -> None:
        self._client.close()


def _knock(address: str) -> None:
    """Raise OSError unless a scheduler answers. A Client waits for ever on a port that is mute."""
    from distributed.core import rpc

    async def ask() -> None:
        async with rpc(address, timeout=CONNECT_SECONDS) as scheduler:
            await asyncio.wait_for(scheduler.identity(), CONNECT_SECONDS)

    with ThreadPoolExecutor(1) as thread:  # The caller's own may be running an event loop.
        thread.submit(asyncio.run, ask()).result()
