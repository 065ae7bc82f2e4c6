"""The background thread: one job runs, and only the newest waits."""

import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np
from PySide6.QtCore import QObject, Qt, QThread, Signal

from svmgui.core.progress import ProgressCallback

_Result = TypeVar("_Result")
_REPORT_EVERY = 0.05  # seconds
_STACK_BYTES = 16 * 2**20  # macOS gives a thread 512 kB, which OpenBLAS overruns


class _Cancelled(Exception):
    pass


@dataclass
class _Job:
    task: Callable[[ProgressCallback], Any]
    done: Callable[[Any], None]
    failed: Callable[[Exception], None] | None
    started: float = field(default_factory=time.monotonic)
    deadline: float = math.inf
    wanted: bool = True


class Worker(QThread):
    """Runs tasks off the GUI thread and hands their results back on it.

    It stops by itself when its parent is deleted.
    """

    progressed = Signal(float)
    _ended = Signal(object, object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.setStackSize(_STACK_BYTES)
        self._condition = threading.Condition()
        self._running: _Job | None = None
        self._waiting: _Job | None = None
        self._undelivered: list[_Job] = []
        self._stopping = False
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        parent.destroyed.connect(self.stop)  # which Qt sends before it deletes the children

    @property
    def busy(self) -> bool:
        """Whether a result is still to come."""
        return any(job.wanted for job in self._undelivered)

    def submit(
        self,
        task: Callable[[ProgressCallback], _Result],
        done: Callable[[_Result], None],
        failed: Callable[[Exception], None] | None = None,
        *,
        patience: float = math.inf,
    ) -> None:
        """Run `task` next. The running one is cancelled once it is `patience` seconds old.

        A task can be cancelled wherever it calls its `ProgressCallback`.
        """
        with self._condition:
            if self._stopping:
                return
            if self._running:
                job = self._running
                job.deadline = min(job.deadline, job.started + patience)
            self._drop_waiting()
            self._waiting = _Job(task, done, failed)
            self._undelivered.append(self._waiting)
            self._condition.notify()
        if not self.isRunning():
            self.start()

    def cancel(self) -> None:
        """Nothing submitted so far will be heard of again."""
        with self._condition:
            self._drop_waiting()
            for job in self._undelivered:
                job.deadline, job.wanted = 0.0, False

    def stop(self) -> None:
        self.cancel()
        with self._condition:
            self._stopping = True
            self._condition.notify()
        self.wait()

    def run(self) -> None:
        while job := self._next_job():
            try:
                with np.errstate(all="ignore"):  # what overflows is shown as ∞, or refused
                    self._ended.emit(job, job.task(self._watch_for(job)), None)
            except Exception as error:
                self._ended.emit(job, None, error)
            except BaseException as error:  # such as a panic in Rust, which would end the thread
                failure = RuntimeError(f"{type(error).__name__}: {error}")
                failure.__cause__ = error
                self._ended.emit(job, None, failure)

    def _next_job(self) -> _Job | None:
        with self._condition:
            self._running = None
            self._condition.wait_for(lambda: self._waiting or self._stopping)
            self._running, self._waiting = self._waiting, None
            if self._running:
                self._running.started = time.monotonic()
            return self._running

    def _watch_for(self, job: _Job) -> ProgressCallback:
        reported, furthest = job.started, 0.0

        def watch(share: float) -> None:
            nonlocal reported, furthest
            now, furthest = time.monotonic(), max(furthest, share)
            if now >= job.deadline:
                raise _Cancelled
            if now - reported > _REPORT_EVERY:
                reported = now
                self.progressed.emit(furthest)

        return watch

    def _drop_waiting(self) -> None:
        self._undelivered = [job for job in self._undelivered if job is not self._waiting]
        self._waiting = None

    def _deliver(self, job: _Job, result: object, error: Exception | None) -> None:
        self._undelivered = [other for other in self._undelivered if other is not job]
        if not job.wanted or isinstance(error, _Cancelled):
            return
        if error is None:
            job.done(result)
        elif job.failed:
            job.failed(error)
        else:
            raise error


def stop_workers(owner: QObject) -> None:
    """Stop every worker under `owner`. All are cancelled first, so that they wind up together."""
    workers = owner.findChildren(Worker)
    for worker in workers:
        worker.cancel()
    for worker in workers:
        worker.stop()
