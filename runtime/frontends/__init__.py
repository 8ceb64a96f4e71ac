"""The functions that users call, each of which records the same graph."""
