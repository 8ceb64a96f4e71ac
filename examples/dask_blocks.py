"""Runs a fused function on every block of a Dask array, in two worker processes.

    lanefuse new specs/quick_gelu && lanefuse generate specs --out my_ops
    python examples/dask_blocks.py

Needs dask[array,distributed]. Workers import `my_ops` from the current folder.
"""

import importlib
import os
import sys
from typing import Any

import dask.array as da
import numpy as np
from distributed import Client, LocalCluster

import lanefuse as lf

sys.path.insert(0, os.getcwd())
my_ops = importlib.import_module("my_ops")


@lf.fuse
def activate(x: Any, scale: float) -> Any:
    return my_ops.quick_gelu(x - np.mean(x, -1, keepdims=True)) * scale


def main() -> None:
    x = np.random.default_rng(0).standard_normal((4096, 512), np.float32)
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, Client(cluster) as client:
        # Each worker has a core to itself.
        client.run(lf.set_num_threads, 1)
        result = da.map_blocks(
            activate, da.from_array(x, chunks=(256, -1)), 2.0
        ).compute()
        used = client.run(lambda: lf.cache_stats().compiles + lf.cache_stats().hits)
    print(f"kernels run by each worker: {sorted(used.values())}")
    print(f"the same bits as here: {np.array_equal(result, activate(x, 2.0))}")


if __name__ == "__main__":
    main()
