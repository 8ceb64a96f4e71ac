"""The graph and the kernel, as immutable data, with their printers and verifiers."""
