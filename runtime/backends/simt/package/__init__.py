"""A kernel package for a GPU: its kernels, a manifest, and C that launches them."""
