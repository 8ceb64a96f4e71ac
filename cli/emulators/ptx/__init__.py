"""A strict SIMT interpreter for the part of PTX that lanefuse needs.

Whatever the ISA leaves undefined is a fault here, or else gives poison.
"""

from .execution import launch
from .memory import AddressSpace, Region
from .model import Fault, Rejected
from .parser import parse

__all__ = ["AddressSpace", "Fault", "Region", "Rejected", "launch", "parse"]
