"""GPUs for machines that have none. They run a kernel's own text, slowly and strictly."""
