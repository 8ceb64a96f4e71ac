"""The thread pool. It runs one job at a time, and its workers never touch Python.

The caller opens a job and starts on it at once. Workers join if they wake in time, and everyone
claims items: from a share of their own first, so that each finds in its cache what it left there
in the last job. The caller then closes the job and waits only for those that joined. A worker
spins briefly for the next job, then gives way to any other thread between looks, and then
sleeps, so as to leave the cores to BLAS.
"""

from ....core.threads import MAX_THREADS
from ...host_dsl.arithmetic import sym_min
from ...host_dsl.language import (
    WORD_BYTES,
    Words,
    atomic_load,
    atomic_store,
    exchange,
    fetch_add,
    static,
    store_release,
    words,
)
from ..ir import CACHE_LINE
from ..record import ALL_PHASES, Header
from . import libc
from .processor import relax
from .walk import walk

# A thread looks at every share of a job before it leaves.
MAX_SHARES = 16
# Some tens of microseconds: longer than the gap between two launches in a loop.
SPIN_LIMIT = 2000
# About a millisecond more, for which it gives way. Waking takes about half that.
WAKE_LIMIT = SPIN_LIMIT + 2000
# The claims on each share are counted in a cache line of their own.
LINE_WORDS = CACHE_LINE // WORD_BYTES
COUNTER_WORDS = MAX_SHARES * LINE_WORDS


class Job:
    record: Words
    arguments: Words
    phase: int
    threads: int


class Pool(Job):
    """The current job, and in the same cache line, who is at it."""

    is_free: int  # it is ready, and no caller is using it
    is_open: int
    joined: int
    sleepers: int


class Region(Job):
    """A job that another library's threads run, as a parallel region."""

    counters: Words
    listener: Words
    has_run: int


pool: Pool = static(Pool)
workers = static(1)  # how many: they are numbered from 1, and any above this ends
handles = static(MAX_THREADS)
epoch = static(1)  # counts the jobs
pool_counters = static(COUNTER_WORDS)
mutex, wakeup = static(16), static(16)  # more words than any system's take


# The extension and the package each define these four.


def scratch_for(record: Words, thread: int) -> Words:
    """A thread's scratch memory, or 0 if it is not to help."""


def listen(listener: Words, deadline: Words) -> Words:
    """Lets the caller handle signals. Returns whether the job is to go on."""


def has_foreign_pool(record: Words, threads: int) -> Words:
    """Whether another library's threads are to run the job."""


def fork_region(region: Region) -> None:
    """Has each of those threads call `help_region`, and waits for them."""


def reset_pool() -> None:
    """Called once at the start, and in the child of a fork, where the workers are gone."""
    workers[0] = 0
    pool.is_open = 0
    pool.joined = 0
    pool.sleepers = 0
    libc.pthread_mutex_init(mutex, 0)
    libc.pthread_cond_init(wakeup, 0)
    release_pool()


def take_pool() -> Words:
    """Only the thread that has taken the pool may open a job, or start or end a worker."""
    return exchange(pool.is_free, 0)


def release_pool() -> None:
    store_release(pool.is_free, 1)


def shares_of(job: Job) -> int:
    return sym_min(job.threads, MAX_SHARES)


def share_out(
    record: Header,
    arguments: Words,
    phase: int,
    threads: int,
    limit: int,
    listener: Words,
) -> int:
    """Runs one phase of a launch. Returns False if the listener, which may be 0, stopped it.

    The pool is left with no more than `limit` threads, which is at least `threads`.
    """
    job: Region = words(Region)
    counters = words(COUNTER_WORDS)
    job.record = record
    job.arguments = arguments
    job.phase = phase if record.phases > 1 else ALL_PHASES
    job.threads = threads
    can_share = threads > 1 and record.items > record.grain
    if can_share and has_foreign_pool(record, threads):
        job.counters = counters
        job.listener = listener
        job.has_run = True
        set_claims(job, counters, 0)
        fork_region(job)
        return job.has_run
    if can_share and take_pool():
        end_workers(limit)
        open_job(job)
        has_run = claim_items(job, pool_counters, 0, listener)
        close_job()
        release_pool()
        return has_run
    job.threads = 1
    counters[0] = 0
    return claim_items(job, counters, 0, listener)


def help_region(region: Region, thread: int) -> None:
    listener = 0 if thread else region.listener
    if not claim_items(region, region.counters, thread, listener):
        region.has_run = False


def open_job(job: Job) -> None:
    pool.record = job.record
    pool.arguments = job.arguments
    pool.phase = job.phase
    pool.threads = job.threads
    set_claims(job, pool_counters, 0)
    store_release(pool.is_open, 1)
    start_workers(job.threads)
    announce()


def close_job() -> None:
    atomic_store(pool.is_open, 0)
    spins = 0
    while atomic_load(pool.joined):
        relax()
        spins += 1
        if spins == SPIN_LIMIT:
            libc.sched_yield()
            spins = 0


def start_workers(threads: int) -> None:
    """Makes up so many threads, with the caller. If the system refuses one, the rest do its work."""
    for number in range(atomic_load(workers[0]) + 1, threads):
        atomic_store(workers[0], number)
        if libc.pthread_create(handles + number * WORD_BYTES, 0, work, number):
            atomic_store(workers[0], number - 1)
            return


def end_workers(threads: int) -> None:
    """Leaves so many threads, with the caller. It waits, so that their code may be unloaded."""
    last = atomic_load(workers[0])
    if last >= threads:
        atomic_store(workers[0], threads - 1)
        announce()
        for number in range(threads, last + 1):
            libc.pthread_join(handles[number], 0)


def announce() -> None:
    fetch_add(epoch[0], 1)
    if atomic_load(pool.sleepers):
        # Once the mutex has been free, every sleeper that missed the new epoch is waiting.
        libc.pthread_mutex_lock(mutex)
        libc.pthread_mutex_unlock(mutex)
        libc.pthread_cond_broadcast(wakeup)


def set_claims(job: Job, counters: Words, claims: int) -> None:
    for share in range(shares_of(job)):
        store_release(counters[share * LINE_WORDS], claims)


def claim_items(job: Job, counters: Words, thread: int, listener: Words) -> int:
    """Runs items until none is left. Returns False if the listener stopped the job."""
    record: Header = job.record
    arguments = job.arguments
    phase = job.phase
    shares = shares_of(job)
    scratch = scratch_for(record, thread)
    if not scratch:
        return True
    deadline = words(1)
    deadline[0] = 0
    claims = (record.items - 1) // record.grain + 1
    for turn in range(thread, thread + shares):
        share = turn % shares
        first = claims * share // shares
        stop = claims * (share + 1) // shares
        claim = first + fetch_add(counters[share * LINE_WORDS], 1)
        while claim < stop:
            begin = claim * record.grain
            end = sym_min(begin + record.grain, record.items)
            walk(record, arguments, scratch, begin, end, phase)
            if listener and not listen(listener, deadline):
                set_claims(job, counters, claims)
                return False
            claim = first + fetch_add(counters[share * LINE_WORDS], 1)
    return True


def work(number: int) -> None:
    """A worker's whole life."""
    seen = atomic_load(epoch[0])
    while number <= atomic_load(workers[0]):
        # Counting in before looking means that an open job outlives the look.
        fetch_add(pool.joined, 1)
        if atomic_load(pool.is_open) and number < pool.threads:
            claim_items(pool, pool_counters, number, 0)
        fetch_add(pool.joined, -1)
        await_epoch_after(seen)
        seen = atomic_load(epoch[0])


def await_epoch_after(seen: int) -> None:
    for spins in range(WAKE_LIMIT):
        if atomic_load(epoch[0]) != seen:
            return
        relax()
        if spins >= SPIN_LIMIT:
            libc.sched_yield()
    libc.pthread_mutex_lock(mutex)
    fetch_add(pool.sleepers, 1)
    while atomic_load(epoch[0]) == seen:
        libc.pthread_cond_wait(wakeup, mutex)
    fetch_add(pool.sleepers, -1)
    libc.pthread_mutex_unlock(mutex)
