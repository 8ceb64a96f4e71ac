"""Renders tiled kernels, in the order and with the sides that planner/tiles.py gives."""
