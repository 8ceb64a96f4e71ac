"""A Metal GPU for machines that have none, around the stand-in of cli/emulators/msl.

machine         the GPU's limits, its lazy queue, and what it has seen
fake_metal      PyObjC's Metal module: devices, buffers and pipelines
commands        its command queues, command buffers and encoders
emulation       puts the stand-ins in place
"""
