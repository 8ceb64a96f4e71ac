"""From a recorded graph to the instructions that give its gradients."""
