"""Python's side of the extension, which is compiled at first use and kept in the disk cache.

A call with no launch script runs its plan in Python, and enters the extension for each launch.
A call that has one enters it once, at `replay`, which follows what `scripts` encoded.
"""
