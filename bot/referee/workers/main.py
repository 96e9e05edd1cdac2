"""A worker process: it does one job after another, until the referee has gone."""

import os
import pickle
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from bot.referee.library import shipped_library
from bot.referee.workers import forking, pickling

MEGABYTE = 2**20


def main() -> None:
    """Its argument is its niceness or, for the one that forks the others, its socket."""
    jobs, answers, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
    if sys.argv[1] != "--fork":
        serve(jobs, answers, int(sys.argv[1]))
        return
    with suppress(EOFError, BrokenPipeError):
        pickle.dump(pickling.perform(pickle.load(jobs), shipped_library()), answers)
        answers.flush()
        forking.fork_on_request(socket.socket(fileno=int(sys.argv[2])), serve)


def serve(jobs: IO[bytes], answers: IO[bytes], niceness: int) -> None:
    if sys.platform != "win32":
        os.nice(niceness)
    library = shipped_library()
    # A job may leave too little memory even to say so. The referee then sees that it has ended.
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt, MemoryError):
        while True:
            job, lane = pickle.load(jobs)
            with _time_capped(lane.seconds), _memory_capped(lane.megabytes):
                answer = pickling.perform(job, library)
            pickle.dump((answer, _memory() < lane.largest * MEGABYTE), answers)
            answers.flush()


@contextmanager
def _time_capped(seconds: float) -> Iterator[None]:
    """The timer's signal ends the process. On Windows there is only the referee's own clock."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)
    yield
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, 0)


if sys.platform == "linux":
    import resource

    @contextmanager
    def _memory_capped(megabytes: int) -> Iterator[None]:
        before = soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        cap = _memory() + megabytes * MEGABYTE
        if soft == resource.RLIM_INFINITY or cap < soft:
            resource.setrlimit(resource.RLIMIT_DATA, (cap, hard))
        yield
        resource.setrlimit(resource.RLIMIT_DATA, before)

    def _memory() -> int:
        """Bytes of data, as the cap counts them."""
        return int(Path("/proc/self/statm").read_text().split()[5]) * resource.getpagesize()

else:  # Only Linux enforces such a cap.

    @contextmanager
    def _memory_capped(megabytes: int) -> Iterator[None]:
        yield

    def _memory() -> int:
        return 0


if __name__ == "__main__":
    main()
