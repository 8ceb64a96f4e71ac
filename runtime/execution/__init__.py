"""Runs a graph on memory, with no notion of whose arrays that holds."""
