"""What a package's checks and the thread pool need of the CPU, in the host DSL."""

from ....core.threads import MAX_THREADS
from ...host_dsl.arithmetic import sym_max, sym_min
from ...host_dsl.language import (
    WORD_BYTES,
    Words,
    atomic_load,
    exchange,
    extern,
    fetch_add,
    noinline,
    static,
    store_release,
    words,
    words_in,
)
from ...packaging.contract import ALIGNMENT, Failure
from ..host import pool
from ..host.libc import atexit, free, getenv, malloc, pthread_atfork, strtol
from ..host.pool import Region
from ..host.processor import restore_modes, set_default_modes
from ..host.walk import walk
from ..record import ALL_PHASES, RUN_IN_PLACE, SCRATCH_BYTES, Header
from ..target import ASSUMED_CACHE_BYTES

# DLPack's numbers for the CPU, and for memory that CUDA has pinned.
CPU, PINNED = 1, 3
HUGE_PAGE_BYTES = 2 << 20
FIRST_PATIENCE, MAX_PATIENCE = 64, 1 << 16


class Options:
    """The header's lanefuse_options."""

    user: int
    allocate: int
    release: int
    parallel_for: int
    wanted_threads: int
    max_vector_bits: int


class Process:
    """Packages of one release share this, and their pool."""

    has_started: int
    is_known: int
    best: int
    best_to_256_bits: int
    default_threads: int
    last_cache: int
    kept: int  # the last call's memory, which starts with a Kept


class Kept:
    kept_bytes: int
    small_calls: int  # in a row, that needed no more than half of it
    patience: int  # after so many, it is freed


class Host:
    options: Words
    thread_count: int
    obtained: Words
    scratch: int  # the address of the launch's scratch slots, one for each thread
    slots_taken: int


class Launching:
    record_words: int
    argument_words: int  # which a word for the partials' address follows
    spare_memory: int
    scratch_bytes: int


LAUNCHING_BYTES = words_in(Launching) * WORD_BYTES

process: Process = static(Process)
no_options = static(Options)
modes_have_differed = static(1)
# library.py defines these.
kernels, constant_bytes = extern(), extern()
own_variable, openmp_variable = extern(), extern()


# The modules for the system and for the processor define these.


def count_cores() -> Words: ...
def cache_size() -> Words: ...
def ask_for_huge_pages(address: int, nbytes: int) -> None: ...
def best_isa_level(max_bits: int) -> Words: ...


def number_in(variable: Words) -> Words:
    """The number that an environment variable starts with, or 0."""
    text = getenv(variable)
    return strtol(text, 0, 10) if text else 0


def initial_threads() -> Words:
    if number_in(own_variable) > 0:
        return number_in(own_variable)
    if number_in(openmp_variable) > 0:
        return number_in(openmp_variable)
    return sym_max(count_cores(), 1)


def enter(run: Words, options: Words, arguments: Words, wants_shapes: int) -> Words:
    """Calls an exported function's `run_NAME`, in the default floating-point modes."""
    modes = set_default_modes()
    code = call_with_host(run, options, arguments, wants_shapes)
    restore_modes(modes)
    return code


# Inlining would let the optimiser move the function's arithmetic across the change of modes.
@noinline
def call_with_host(
    run: Words, options: Words, given: Words, wants_shapes: int
) -> Words:
    host: Host = words(Host)
    level = open_host(host, options)
    return run(given, wants_shapes, host, level, host.thread_count, process.last_cache)


def open_host(host: Host, options: Words) -> Words:
    """Returns the ISA level. Threads that meet here at first all find the same."""
    if not atomic_load(process.is_known):
        process.best = best_isa_level(512)
        process.best_to_256_bits = best_isa_level(256)
        process.default_threads = initial_threads()
        process.last_cache = cache_size() if cache_size() > 0 else ASSUMED_CACHE_BYTES
        if not exchange(process.has_started, 1):
            pthread_atfork(0, 0, pool.reset_pool)
            atexit(unload)  # which in a shared library runs as that is unloaded
            pool.reset_pool()
        store_release(process.is_known, 1)
    options = options if options else no_options
    host.options = options
    wanted = options.wanted_threads
    threads = wanted if wanted > 0 else process.default_threads
    host.thread_count = sym_min(threads, MAX_THREADS)
    bits = options.max_vector_bits
    if bits > 0 and bits < 512:
        return 0 if bits < 256 else process.best_to_256_bits
    return process.best


def is_its_device(host: Host, device: int) -> int:
    return device & 0xFFFFFFFF == CPU or device & 0xFFFFFFFF == PINNED


def locate(host: Host, data: int, offset: int) -> int:
    return data + offset


def constants(host: Host) -> Words:
    return constant_bytes


def fault_flag(host: Host) -> int:
    """There is none for the call, since each launch has its own."""
    return 0


def obtain(host: Host, nbytes: int) -> Words:
    options = host.options
    nbytes += 2 * ALIGNMENT
    if options.allocate:
        block = options.allocate(options.user, nbytes)
    else:
        block = take_kept(nbytes)
    host.obtained = block
    return block + 2 * ALIGNMENT & -ALIGNMENT if block else 0


def take_kept(nbytes: int) -> Words:
    """Fresh pages cost more than most kernels, so the last call's memory is used again.

    It is freed if it has long been too large. The next waits longer, in case this is a loop.
    """
    block = exchange(process.kept, 0)
    patience = block.patience if block else FIRST_PATIENCE
    if block and block.kept_bytes >= nbytes:
        is_small = nbytes <= block.kept_bytes // 2
        block.small_calls = block.small_calls + 1 if is_small else 0
        if block.small_calls < patience:
            return block
        patience = sym_min(8 * patience, MAX_PATIENCE)
    free(block)
    block = malloc(nbytes)
    if block:
        if nbytes > 2 * HUGE_PAGE_BYTES:
            first = block + HUGE_PAGE_BYTES & -HUGE_PAGE_BYTES
            ask_for_huge_pages(first, block + nbytes - first & -HUGE_PAGE_BYTES)
        block.kept_bytes = nbytes
        block.small_calls = 0
        block.patience = patience
    return block


def give_back(host: Host) -> None:
    options = host.options
    if not options.allocate:
        free(exchange(process.kept, host.obtained))
    elif options.release:
        options.release(options.user, host.obtained)


def release_all() -> None:
    free(exchange(process.kept, 0))
    if pool.take_pool():  # or else a call is using it
        pool.end_workers(1)
        pool.release_pool()


def unload() -> None:
    """It keeps the pool, so that a call from a later destructor starts no thread."""
    if pool.take_pool():
        pool.end_workers(1)
    free(exchange(process.kept, 0))


def launch(host: Host, kernel: int, packed: Words) -> int:
    record = packed + LAUNCHING_BYTES
    arguments = record + packed.record_words * WORD_BYTES
    arguments[packed.argument_words] = packed.spare_memory + packed.scratch_bytes
    record.cell = kernels + kernel * WORD_BYTES
    record.context = host
    flag = words(1)
    flag[0] = 0
    if record.flag >= 0:
        arguments[record.flag] = flag
    # A kernel that needs no scratch memory takes any address.
    host.scratch = packed.spare_memory if packed.scratch_bytes else packed
    if record.grain == RUN_IN_PLACE:
        walk(record, arguments, host.scratch, 0, record.items, ALL_PHASES)
    else:
        threads = host.thread_count
        for phase in range(record.phases):
            host.slots_taken = 1
            pool.share_out(record, arguments, phase, threads, threads, 0)
    return Failure.BAD_INDEX if flag[0] else 0


def scratch_for(record: Header, thread: int) -> Words:
    """Each thread takes the next scratch slot, but thread 0 always has the first."""
    host: Words = record.context
    slot = fetch_add(host.slots_taken, 1) if thread else 0
    return host.scratch + slot * SCRATCH_BYTES if slot < host.thread_count else 0


def listen(listener: Words, deadline: Words) -> int:
    """A package leaves signals alone."""
    return True


def has_foreign_pool(record: Words, threads: int) -> Words:
    return record.context.options.parallel_for


def fork_region(region: Region) -> None:
    options = region.record.context.options
    options.parallel_for(options.user, pool.help_region, region, region.threads)
