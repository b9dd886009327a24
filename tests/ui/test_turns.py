import queue
import threading

import pytest

from attribution.ui.turns import Turns


class Job:
    """Takes its turn in a thread, says what happens to it, and runs until it is ended."""

    def __init__(self, turns, owner, need=1):
        self.news, self.ended = queue.Queue(), threading.Event()
        self.thread = threading.Thread(target=self._run, args=(turns, owner, need), daemon=True)
        self.thread.start()
        self.first = self.news.get()

    def _run(self, turns, owner, need):
        with turns.taking(owner, need, self.news.put):
            self.news.put("running")
            self.ended.wait()

    def starts(self):
        return self.first == "running" or "running" in iter(self.news.get, None)

    def end(self):
        self.ended.set()
        self.thread.join()


def test_two_run_at_once_and_the_rest_hear_their_place_and_start_in_order():
    turns = Turns(lambda: 100)
    jobs = [Job(turns, owner) for owner in "abcd"]
    assert [job.first for job in jobs] == ["running", "running", 2, 3]
    jobs[1].end()
    assert jobs[2].starts()
    assert not turns.is_running("d")
    for job in jobs:
        job.end()


def test_a_job_waits_for_memory_and_smaller_ones_do_not_overtake_it():
    turns = Turns(lambda: 100)
    jobs = [Job(turns, "a", 10), Job(turns, "b", 500), Job(turns, "c", 10)]
    assert [job.first for job in jobs] == ["running", 1, 2]
    jobs[0].end()
    assert jobs[1].starts()
    for job in jobs:
        job.end()


def test_one_owners_jobs_never_run_together_and_hold_up_nobody_else():
    turns = Turns(lambda: 100)
    jobs = [Job(turns, owner) for owner in "aab"]
    assert [job.first for job in jobs] == ["running", 1, "running"]
    for job in jobs:
        job.end()


def test_one_who_leaves_the_queue_leaves_no_trace():
    turns = Turns(lambda: 0)
    first = Job(turns, "a")
    with pytest.raises(ZeroDivisionError), turns.taking("b", 1, lambda ahead: ahead / 0):
        pass
    first.end()
    last = Job(turns, "c")
    assert last.first == "running"
    last.end()
