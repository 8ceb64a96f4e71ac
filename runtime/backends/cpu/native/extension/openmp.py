"""Runs a job on the OpenMP pool. torch's threads spin between its ops, and would starve ours."""

from ....host_dsl.language import Words
from ...host.pool import Region, help_region
from ...host.processor import read_modes, write_modes
from ...record import Header
from .capi import settings

# OpenMP's functions return a C int.
INT_MASK = 0xFFFFFFFF


def has_foreign_pool(record: Header, threads: int) -> Words:
    """It must have as many threads as we would use, since it ends some if asked for fewer."""
    return (
        record.context
        and settings.GOMP_parallel
        and settings.omp_get_max_threads() & INT_MASK == threads
    )


def fork_region(region: Region) -> None:
    settings.GOMP_parallel(help_from_openmp, region, 0, 0)


def help_from_openmp(region: Region) -> None:
    help_region(region, settings.omp_get_thread_num() & INT_MASK)


def swap_openmp_modes(modes: Words, threads: int) -> None:
    """Has each of OpenMP's threads swap its floating-point modes with its own word of these."""
    if settings.GOMP_parallel:
        settings.GOMP_parallel(swap_modes, modes, threads, 0)


def swap_modes(modes: Words) -> None:
    thread = settings.omp_get_thread_num() & INT_MASK
    wanted = modes[thread]
    modes[thread] = read_modes()
    write_modes(wanted)
