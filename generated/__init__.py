# Generated from the op specs by `make generate`. Do not edit.
"""The ops: their kinds, metadata, functions, overloads and lane tables."""

FORMAT_VERSION = 3
