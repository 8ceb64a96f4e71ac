"""Calls kernel packages as C does, and compares them with Python.

calls       a call's arguments, as blocks of memory and DLTensors
tools       the C compiler, and programs like it
processes   makes calls in a C program: caller.c, with on_cpu.h or on_vulkan.h
stand_ins   makes calls in this process, on the emulated CUDA and Metal
package     exports a function, and checks calls of it
"""
