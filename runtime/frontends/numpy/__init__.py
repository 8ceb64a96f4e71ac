"""Code that was written for NumPy, on tensors."""
