"""What the GPU backends share: one kernel skeleton, written against any language."""
