"""Tensor, and the arrays of other libraries."""
