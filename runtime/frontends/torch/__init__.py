"""Code that was written for PyTorch, on tensors. Importing any part imports torch."""
