"""What every layer uses: dtypes, layouts, host numbers and small containers."""
