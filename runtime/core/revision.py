"""Names the code of the runtime that is running, for keys that outlive the process."""

import functools
import hashlib
import os
import sys
import time
from collections.abc import Iterator
from contextlib import suppress

FOLDERS = ("runtime", "generated")
_CODE = (".py", ".pyc", ".ll")


class Snapshot:
    """Some folders of code, as they are now. Only `digest` reads them."""

    def __init__(self, *roots: str) -> None:
        self._roots, self._time = roots, time.time()
        self._identities = self._identify()

    def digest(self) -> str | None:
        """A hash of the files, or None if they have changed since, or cannot be read."""
        digests = []
        with suppress(OSError):
            for path in self._files():
                with open(path, "rb", buffering=0) as file:
                    digests.append(hashlib.sha256(file.read()).digest())
                    if self._time < os.fstat(file.fileno()).st_ctime <= time.time():
                        return None
            if digests and self._identify() == self._identities:
                return hashlib.sha256(b"".join(digests)).hexdigest()
        return None

    def _identify(self) -> list[int | None]:
        roots = self._roots
        return [os.stat(root).st_ino if os.path.isdir(root) else None for root in roots]

    def _files(self) -> Iterator[str]:
        for root in self._roots:
            for folder, folders, names in os.walk(root):
                folders[:] = sorted({*folders} - {"__pycache__"})
                for name in sorted(names):
                    if name.endswith(_CODE) and not name.startswith("."):
                        yield os.path.join(folder, name)


# By name, so that it does not matter where in the package this file lies.
_PACKAGE = sys.modules["lanefuse"].__path__[0]
_imported = Snapshot(*(os.path.join(_PACKAGE, folder) for folder in FOLDERS))


@functools.cache
def revision() -> str:
    """A hash of the runtime's files, or a random one if they changed since the import."""
    return _imported.digest() or os.urandom(32).hex()
