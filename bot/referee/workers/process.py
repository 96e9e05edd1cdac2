"""Worker processes, as the referee sees them. Each is started when it is first needed.

`multiprocessing` would run the caller's main script again in each, and its pools cannot end one
job that has overrun without failing the others.
"""

import os
import pickle
import subprocess
import sys
from collections import defaultdict
from contextlib import suppress
from threading import Lock, Timer

PATIENCE = 6
"""A job's cap is on processor time. By the clock it has this many times as long."""


class Exhausted(Exception):
    """The worker ended before it answered, as it does when a job passes a cap."""


class Pool:
    """Its methods block, and may be called from any thread."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._idle = defaultdict[str, list[_Worker]](list)
        self._all: set[_Worker] = set()

    def perform(self, job: bytes, lane: str, seconds: float, megabytes: int) -> bytes:
        worker, goes_on = self._take(lane), False
        try:
            answer, goes_on = worker.perform(job, seconds, megabytes)
            return answer
        finally:
            with self._lock:
                if goes_on:
                    self._idle[lane].append(worker)
                else:
                    self._all.discard(worker)
                    worker.end()

    def close(self) -> None:
        with self._lock:
            while self._all:
                self._all.pop().end()

    def _take(self, lane: str) -> "_Worker":
        """The one that worked last, since its caches are the fullest."""
        with self._lock:
            while self._idle[lane]:
                if (worker := self._idle[lane].pop()).is_alive:
                    return worker
                self._all.discard(worker)
                worker.end()
            self._all.add(worker := _Worker())
            return worker


class _Worker:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "bot.referee.workers.main"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            start_new_session=True,  # Ctrl-C is for the referee, which then ends its workers.
        )
        assert self._process.stdin
        assert self._process.stdout
        self._jobs, self._answers = self._process.stdin, self._process.stdout

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def perform(self, job: bytes, seconds: float, megabytes: int) -> tuple[bytes, bool]:
        """The answer, and whether the worker is fit for another job."""
        timer = Timer(seconds * PATIENCE, self._process.kill)
        timer.start()
        try:
            pickle.dump((job, seconds, megabytes), self._jobs)
            self._jobs.flush()
            answer, goes_on = pickle.load(self._answers)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError) as error:
            raise Exhausted from error
        finally:
            timer.cancel()
        return answer, goes_on

    def end(self) -> None:
        self._process.kill()
        self._process.wait()
        self._answers.close()
        with suppress(OSError):  # Part of a job may be left that can no longer be written.
            self._jobs.close()
