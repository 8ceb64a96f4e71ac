"""Names the code of the runtime that is running, for keys that outlive the process."""

import functools
import hashlib
import os
import time
from contextlib import suppress

_FOLDER = os.path.dirname(__file__)
_IMPORTED = time.time()


@functools.cache
def revision() -> str:
    """A digest of its files, or if they may not be what was imported, a name for this run."""
    with suppress(OSError):
        if digest := digest_of(_FOLDER, unchanged_since=_IMPORTED):
            return digest
    return os.urandom(32).hex()


def digest_of(root: str, unchanged_since: float) -> str | None:
    digest, is_empty = hashlib.sha256(), True
    for folder, folders, names in os.walk(root):
        folders[:] = sorted({*folders} - {"__pycache__"})
        for name in sorted(names):
            with open(os.path.join(folder, name), "rb", buffering=0) as file:
                digest.update(hashlib.sha256(file.read()).digest())
                if os.fstat(file.fileno()).st_ctime > unchanged_since:
                    return None
            is_empty = False
    return None if is_empty else digest.hexdigest()
