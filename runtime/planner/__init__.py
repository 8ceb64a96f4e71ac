"""From a graph to a plan: every decision that is the same on all backends."""
