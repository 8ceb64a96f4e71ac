"""Ops for lanefuse, generated from their specs."""

# ruff: noqa: E402, F403, F405
from lanefuse.generated import packages as _packages

_packages.open_package(__name__, format_version=${format_version})

% if blocks:
from .blocks import *
% endif
from .functions import *

__all__ = ${repr([item.name for item in (*blocks, *functions)])}
