"""Sees what a user's Python reads, calls and stores, by rewriting its source."""
