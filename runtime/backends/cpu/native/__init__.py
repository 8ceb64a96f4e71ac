"""Python's side of the extension, which is compiled at first use and kept in the disk cache."""
