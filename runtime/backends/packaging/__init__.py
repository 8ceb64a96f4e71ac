"""What the backends' kernel packages share."""
