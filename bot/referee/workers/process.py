"""Worker processes, as the referee sees them. Each is started when it is first needed.

`multiprocessing` would run the caller's main script again in each, and its pools cannot end one
job that has overrun without failing the others.
"""

import atexit
import ctypes
import os
import pickle
import platform
import socket
import subprocess
import sys
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from threading import Lock, Timer
from typing import NamedTuple

from bot.referee.workers.forking import Forked

PATIENCE = 6
"""A job's cap is on processor time. By the clock it has this many times as long."""


class Lane(NamedTuple):
    """A kind of job. It has workers of its own, so that no other kind can keep it waiting."""

    name: str
    workers: int
    seconds: float
    """Of processor time, for one job."""
    megabytes: int
    """That one job may add to its worker."""
    largest: int
    """The megabytes at which a worker is replaced, since Python seldom gives memory back."""
    niceness: int
    """How readily it yields the processor. The referee's own answers come first."""
    kept: int = 1
    """How many forked workers may wait idle. Each holds memory, and a new one takes 0.1 s."""


class Exhausted(Exception):
    """The worker ended before it answered, as it does when a job passes a cap."""


_THRIFT = {"MALLOC_ARENA_MAX": "1", "MALLOC_MMAP_THRESHOLD_": "1000000"}
"""Has glibc give a picture's memory back to the system when it is freed."""
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8
_LOCK = Lock()
_IDLE = defaultdict[Lane, list["_Worker"]](list)
"""By lane. A worker knows nothing of any one referee, so all in this process share them."""


def be_thrifty() -> None:
    """Have this process give large blocks back too, or a move's file leaves 25 MB unused."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_THRESHOLD, int(_THRIFT["MALLOC_MMAP_THRESHOLD_"]))
        mallopt(_M_ARENA_MAX, int(_THRIFT["MALLOC_ARENA_MAX"]))


class Pool:
    """One referee's use of the workers. Its methods block, and may be called from any thread."""

    def __init__(self) -> None:
        self._busy: set[_Worker] = set()
        self._parent: subprocess.Popen[bytes] | None = None
        self._channel: socket.socket | None = None
        """To the process that forks workers, once it is ready."""

    def prepare_to_fork(self, job: bytes) -> None:
        """From now on, each new worker begins as if it had done this job. It needs Linux."""
        ours, theirs = socket.socketpair()
        with theirs:
            parent = self._parent = _start("--fork", theirs.fileno(), keeps=[theirs.fileno()])
        assert parent.stdin
        assert parent.stdout
        try:
            with parent.stdin as jobs, parent.stdout as answers:
                pickle.dump(job, jobs)
                jobs.flush()
                pickle.load(answers)
            self._channel = ours
        except (OSError, EOFError):  # The referee is stopping.
            ours.close()

    def perform(self, job: bytes, lane: Lane) -> bytes:
        with _LOCK:
            self._busy.add(worker := _idle_in(lane) or _Worker(self._process_for(lane)))
        goes_on = False
        try:
            answer, goes_on = worker.perform(job, lane)
            return answer
        finally:
            with _LOCK:
                self._busy.remove(worker)
                goes_on = goes_on and not (self._channel and len(_IDLE[lane]) >= lane.kept)
                if goes_on:
                    _IDLE[lane].append(worker)
            if not goes_on:
                worker.end()

    def close(self) -> None:
        """Stop the jobs in hand, so that nothing waits for them."""
        with _LOCK:
            for worker in self._busy:
                worker.kill()
            if self._parent:
                self._parent.kill()
                self._parent.wait()
            if self._channel:
                self._channel.close()

    def _process_for(self, lane: Lane) -> "subprocess.Popen[bytes] | Forked":
        if self._channel:
            with suppress(OSError, EOFError):  # The process that forks has been ended.
                return Forked(self._channel, lane.niceness)
        return _start(lane.niceness)


def _idle_in(lane: Lane) -> "_Worker | None":
    """The one that worked last, since its caches are the fullest."""
    while _IDLE[lane]:
        if (worker := _IDLE[lane].pop()).is_alive:
            return worker
        worker.end()
    return None


@atexit.register
def _end_idle() -> None:
    for workers in _IDLE.values():
        while workers:
            workers.pop().end()


def _start(*arguments: object, keeps: Sequence[int] = ()) -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "bot.referee.workers.main", *map(str, arguments)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        pass_fds=keeps,
        env=_THRIFT | os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        # Ctrl-C is for the referee, which then ends its workers. A session of their own would
        # do that too, but Linux shares time equally between sessions, whatever their niceness.
        process_group=None if sys.platform == "win32" else 0,
    )


class _Worker:
    def __init__(self, process: "subprocess.Popen[bytes] | Forked") -> None:
        self._process = process
        assert self._process.stdin
        assert self._process.stdout
        self._jobs, self._answers = self._process.stdin, self._process.stdout

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def perform(self, job: bytes, lane: Lane) -> tuple[bytes, bool]:
        """The answer, and whether the worker is fit for another job."""
        timer = Timer(lane.seconds * PATIENCE, self.kill)
        timer.start()
        try:
            pickle.dump((job, lane), self._jobs)
            self._jobs.flush()
            answer, goes_on = pickle.load(self._answers)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError) as error:
            raise Exhausted from error
        finally:
            timer.cancel()
        return answer, goes_on

    def kill(self) -> None:
        self._process.kill()

    def end(self) -> None:
        self.kill()
        self._process.wait()
        self._answers.close()
        with suppress(OSError):  # Part of a job may be left that can no longer be written.
            self._jobs.close()
