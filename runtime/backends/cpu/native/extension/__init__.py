"""The Python extension, in the host DSL. Only a process that must compile it imports this."""
