"""Renders tiled kernels, in the order and with the sides that the planner gives."""
