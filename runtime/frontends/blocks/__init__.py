"""Encoding into block types, products with them, and the files that hold them."""

from .encoding import quantize
from .gguf import load_gguf
from .products import matvec

__all__ = ["load_gguf", "matvec", "quantize"]
