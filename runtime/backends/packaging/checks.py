"""What every exported function does around its launches, in the host DSL.

A tensor whose strides no fast variant takes is *staged*: kernels get a dense copy of it.
"""

from ...core.layout import MAX_RANK
from ..host_dsl.arithmetic import magnitude, mod, sym_max, sym_min
from ..host_dsl.language import WORD_BYTES, Words, words, words_in
from .contract import ALIGNMENT, FAILURE_BITS, Failure, Role
from .host import give_back, is_its_device, launch, locate, obtain

# What a specialisation or a launch variant gives if its guards do not hold.
MISSED = -1
# No tensor has so many bytes, or spans them.
TOO_LARGE = 1 << 42
NO_SIZE = -1
# A copy has an axis more, for the parts of a complex number.
COPY_WORDS = 3 * (MAX_RANK + 1)


class DlTensor:
    data: int
    device: int
    ndim_and_dtype: int
    shape: Words
    strides: Words
    byte_offset: int


class ParameterRow:
    """What the package knows of a parameter. Each table of axes has `ndim` from `first_axis`."""

    role: int
    label: int  # where its name lies in the package's text
    variable: int  # of a number
    kind: int  # as `ndim_and_dtype`
    ndim: int
    first_axis: int
    element_bytes: int
    part_bytes: int
    alignment: int
    block_size: int
    block_bytes: int


class Passed:
    """What a call knows of a tensor."""

    tensor: Words
    start: int
    low: int
    high: int
    nbytes: int  # of a dense copy
    is_staged: int


class Call:
    host: Words
    isa_level: int
    threads: int
    cache_bytes: int
    wants_shapes: int  # and nothing run
    error: int
    spare: int
    has_memory: int
    stages: int  # whether any tensor is not dense, or is staged
    # Constant tables, by parameter and by axis.
    count: int
    first_written: int
    first_result: int
    first_parameter: int  # among all of the package's
    parameters: Words
    fixed_sizes: Words  # or NO_SIZE
    size_variables: Words
    may_broadcast: Words
    # The call's own.
    passed: Words
    addresses: Words  # as kernels get them
    sizes: Words
    steps: Words  # in bytes, and 0 along an axis that is broadcast


PARAMETER_WORDS, PASSED_WORDS, CALL_WORDS = map(words_in, (ParameterRow, Passed, Call))


def parameter_of(call: Call, at: int) -> Words:
    return call.parameters + at * PARAMETER_WORDS * WORD_BYTES


def passed_of(call: Call, at: int) -> Words:
    return call.passed + at * PASSED_WORDS * WORD_BYTES


def reject(call: Call, at: int, failure: int) -> int:
    call.error = failure + (call.first_parameter + at + 1 << FAILURE_BITS)
    return 0


def describe(parameter: ParameterRow, fixed_sizes: Words, tensor: Words) -> int:
    if tensor:
        tensor.ndim_and_dtype = parameter.kind
        tensor.shape = fixed_sizes + parameter.first_axis * WORD_BYTES
    return parameter.role


# The arguments


def read_arguments(
    call: Call, arguments: Words, variables: Words, size_count: int
) -> int:
    """Fills in the variables, sizes first. Like what follows, it gives 0 if the call is over."""
    call.error = 0
    call.stages = 0
    if not arguments:
        return reject(call, 0, Failure.NULL_POINTER)
    for at in range(size_count):
        variables[at] = NO_SIZE
    for at in range(call.count):
        parameter = parameter_of(call, at)
        tensor = arguments[at]
        passed_of(call, at).tensor = tensor
        if not tensor:
            return reject(call, at, Failure.NULL_POINTER)
        if parameter.role > Role.RESULT:
            variables[parameter.variable] = tensor[0]
        elif parameter.role < Role.RESULT:
            failure = wrong_kind(call, parameter, tensor)
            if failure:
                return reject(call, at, failure)
            read_sizes(call, parameter, tensor.shape, variables)
    for at in range(call.first_result):
        parameter = parameter_of(call, at)
        if parameter.role < Role.RESULT:
            expect_sizes(call, parameter, variables)
            failure = measure(call, parameter, at)
            if failure:
                return reject(call, at, failure)
    return 1


def wrong_kind(call: Call, parameter: ParameterRow, tensor: DlTensor) -> int:
    """Checks a tensor's device, dtype and rank. Returns 0, or a Failure."""
    if not (is_its_device(call.host, tensor.device) or call.wants_shapes):
        return Failure.WRONG_DEVICE
    if tensor.ndim_and_dtype != parameter.kind:
        is_alike = tensor.ndim_and_dtype >> 32 == parameter.kind >> 32
        return Failure.WRONG_RANK if is_alike else Failure.WRONG_DTYPE
    return 0 if tensor.shape or not parameter.ndim else Failure.NULL_POINTER


def read_sizes(
    call: Call, parameter: ParameterRow, shape: Words, variables: Words
) -> None:
    """A variable is the first size that cannot be broadcast. `measure` checks the rest."""
    first = parameter.first_axis
    for axis in range(parameter.ndim):
        variable = call.size_variables[first + axis]
        if variable >= 0 and variables[variable] == NO_SIZE:
            size = sym_max(sym_min(shape[axis], TOO_LARGE), 0)
            if parameter.block_size > 1 and axis == parameter.ndim - 1:
                size = size // parameter.block_bytes * parameter.block_size
            if size != 1 or not call.may_broadcast[first + axis]:
                variables[variable] = size


def expect_sizes(call: Call, parameter: ParameterRow, variables: Words) -> None:
    last = parameter.first_axis + parameter.ndim - 1
    for axis in range(parameter.first_axis, last + 1):
        variable = call.size_variables[axis]
        if variable < 0:
            call.sizes[axis] = call.fixed_sizes[axis]
        else:
            size = magnitude(variables[variable])  # 1, if every such axis is broadcast
            variables[variable] = size
            if axis == last and parameter.block_size > 1:
                size = size // parameter.block_size * parameter.block_bytes
            call.sizes[axis] = size


def measure(call: Call, parameter: ParameterRow, at: int) -> Words:
    """Checks a tensor against its sizes, and finds where it lies. Returns 0, or a Failure."""
    passed = passed_of(call, at)
    tensor = passed.tensor
    failure = (
        0 if is_plain(call, parameter, passed) else measure_any(call, parameter, passed)
    )
    if failure or call.wants_shapes:
        return failure
    start = locate(call.host, tensor.data, tensor.byte_offset)
    if passed.nbytes and not tensor.data:
        return Failure.NULL_POINTER
    if start & parameter.alignment - 1 and passed.nbytes:
        return Failure.MISALIGNED
    call.addresses[at] = start
    passed.start = start
    passed.low += start
    passed.high += start
    return 0


def is_plain(call: Call, parameter: ParameterRow, passed: Passed) -> int:
    """Does `measure_any`'s work quickly, if the tensor is dense and neither empty nor huge."""
    shape = passed.tensor.shape
    strides = passed.tensor.strides
    sizes = call.sizes + parameter.first_axis * WORD_BYTES
    steps = call.steps + parameter.first_axis * WORD_BYTES
    element_bytes = parameter.element_bytes
    count = 1
    axis = parameter.ndim
    while axis:
        axis -= 1
        size = sizes[axis]
        if size != shape[axis] or (size - 1 | count) >> 18:
            return 0
        if strides and strides[axis] != count and size > 1:
            return 0
        steps[axis] = count * element_bytes if size > 1 else 0
        count *= size
    passed.low = 0
    passed.high = count * element_bytes
    passed.nbytes = count * element_bytes
    passed.is_staged = 0
    return 1


def product(a: int, b: int) -> int:
    """Multiplies numbers up to TOO_LARGE, and gives no more than that."""
    if (a | b) >> 21 and b and a > TOO_LARGE // b:
        return TOO_LARGE
    return a * b


def measure_any(call: Call, parameter: ParameterRow, passed: Passed) -> int:
    tensor = passed.tensor
    nbytes = parameter.element_bytes
    usual = parameter.element_bytes
    low = 0
    high = parameter.element_bytes
    is_odd = 0
    for done in range(parameter.ndim):
        axis = parameter.ndim - 1 - done
        size = call.sizes[parameter.first_axis + axis]
        own = tensor.shape[axis]
        is_broadcast = own == 1 and call.may_broadcast[parameter.first_axis + axis]
        if size >= TOO_LARGE or own != size and not is_broadcast:
            return Failure.WRONG_SHAPE
        step = usual if own > 1 else 0
        if step and tensor.strides:
            step = (
                sym_max(sym_min(tensor.strides[axis], TOO_LARGE), -TOO_LARGE)
                * parameter.element_bytes
            )
        call.steps[parameter.first_axis + axis] = step
        is_odd |= size > 1 and step != nbytes
        reach = product(sym_max(own - 1, 0), sym_min(magnitude(step), TOO_LARGE))
        low -= reach if step < 0 else 0
        high += reach if step > 0 else 0
        nbytes = product(nbytes, size)
        usual = product(usual, own)
    passed.low = low
    passed.high = high if nbytes else low
    passed.nbytes = nbytes
    passed.is_staged = nbytes and is_odd
    call.stages |= passed.is_staged
    return Failure.WRONG_SHAPE if sym_max(nbytes, passed.high - low) >= TOO_LARGE else 0


def has_step(call: Call, axis: int, step: int) -> Words:
    return call.sizes[axis] < 2 or call.steps[axis] == step


# The results, whose sizes a specialisation has filled in


def take_results(call: Call) -> int:
    for at in range(call.first_result, call.count):
        parameter = parameter_of(call, at)
        tensor = passed_of(call, at).tensor
        if call.wants_shapes:
            failure = give_shape(call, parameter, tensor)
        else:
            failure = wrong_kind(call, parameter, tensor)
            failure = failure if failure else measure(call, parameter, at)
        if failure:
            return reject(call, at, failure)
    if call.wants_shapes:
        return 0
    for at in range(call.first_written, call.count):
        role = parameter_of(call, at).role
        if role > Role.INPUT and role < Role.INTEGER and not may_write(call, at):
            return reject(call, at, Failure.OVERLAP)
    return 1


def give_shape(call: Call, parameter: ParameterRow, tensor: DlTensor) -> int:
    if parameter.ndim and not tensor.shape:
        return Failure.NULL_POINTER
    tensor.ndim_and_dtype = parameter.kind
    for axis in range(parameter.ndim):
        tensor.shape[axis] = call.sizes[parameter.first_axis + axis]
    return 0


def may_write(call: Call, at: int) -> int:
    """A result that overlaps an argument is staged, and so written last."""
    passed = passed_of(call, at)
    if call.stages and passed.nbytes and overlaps_itself(call, at):
        return 0
    first_result = call.first_result
    low = passed.low
    high = passed.high
    for other in range(sym_max(at, first_result)):
        near = passed_of(call, other)
        is_tensor = parameter_of(call, other).role <= Role.RESULT
        is_near = is_tensor and sym_min(high, near.high) > sym_max(low, near.low)
        if is_near and other != at and may_overlap(call, at, other):
            if at < first_result or other >= first_result:
                return 0
            passed.is_staged = 1
            call.stages = 1
    return 1


def overlaps_itself(call: Call, at: int) -> int:
    parameter = parameter_of(call, at)
    for axis in range(parameter.first_axis, parameter.first_axis + parameter.ndim):
        step = magnitude(call.steps[axis])
        reach = parameter.element_bytes
        for other in range(parameter.first_axis, parameter.first_axis + parameter.ndim):
            inner = magnitude(call.steps[other])
            if other != axis and inner <= step:
                reach += (call.sizes[other] - 1) * inner
        if call.sizes[axis] > 1 and step < reach:
            return 1
    return 0


def may_overlap(call: Call, a: int, b: int) -> int:
    """Tensors can interleave, as a matrix's left and right halves do. Look at one period."""
    first = passed_of(call, a)
    second = passed_of(call, b)
    parameter = parameter_of(call, a)
    for axis in range(parameter.first_axis, parameter.first_axis + parameter.ndim):
        period = magnitude(call.steps[axis])
        if period:
            low = first.start - residue(call, a, period, -1)
            other_low = second.start - residue(call, b, period, -1)
            gap = mod(other_low - low, period)
            if gap >= width(call, a, period) and gap + width(call, b, period) <= period:
                return 0
    return 1


def residue(call: Call, at: int, period: int, direction: int) -> int:
    """How far a tensor reaches in that direction, along the axes that are no whole periods."""
    parameter = parameter_of(call, at)
    reach = 0
    for axis in range(parameter.first_axis, parameter.first_axis + parameter.ndim):
        if call.steps[axis] % period:
            reach += (call.sizes[axis] - 1) * sym_max(call.steps[axis] * direction, 0)
    return reach


def width(call: Call, at: int, period: int) -> Words:
    ends = residue(call, at, period, -1) + residue(call, at, period, 1)
    return ends + parameter_of(call, at).element_bytes


# Running


def aligned(nbytes: int) -> int:
    return nbytes + ALIGNMENT - 1 & -ALIGNMENT


def begin(call: Call, buffer_bytes: int, spare_bytes: int) -> Words:
    """Obtains memory and stages the arguments. Returns the address of the buffers."""
    total = buffer_bytes + aligned(spare_bytes)
    count = call.count if call.stages else 0
    for at in range(count):
        if is_staged(call, at):
            total += aligned(passed_of(call, at).nbytes)
    start = obtain(call.host, total) if total else 0
    call.has_memory = start != 0
    call.spare = start + buffer_bytes
    if total and not start:
        call.error = Failure.NO_MEMORY
    place = call.spare + aligned(spare_bytes)
    for at in range(count):
        if is_staged(call, at):
            call.addresses[at] = place
            place += aligned(passed_of(call, at).nbytes)
            if parameter_of(call, at).role != Role.RESULT:
                copy(call, at, 0)
    return start


def run(call: Call, kernel: int, packed: Words) -> int:
    if not call.error:
        call.error = launch(call.host, kernel, packed)
    return 0


def finish(call: Call) -> int:
    for at in range(call.count if call.stages else 0):
        if is_staged(call, at) and parameter_of(call, at).role != Role.INPUT:
            copy(call, at, 1)
    if call.has_memory:
        give_back(call.host)
    return call.error


def is_staged(call: Call, at: int) -> Words:
    return parameter_of(call, at).role <= Role.RESULT and passed_of(call, at).is_staged


def copy(call: Call, at: int, is_outward: int) -> None:
    """A copy's variables are, from the last axis on, a size and the source's and target's steps."""
    parameter = parameter_of(call, at)
    variables = words(COPY_WORDS)
    given = words(2)
    given[is_outward] = passed_of(call, at).start
    given[1 - is_outward] = call.addresses[at]
    usual = parameter.element_bytes
    for done in range(MAX_RANK + 1):
        axis = parameter.first_axis + parameter.ndim - 1 - done
        is_own = done < parameter.ndim
        size = call.sizes[axis] if is_own else 1
        if done == parameter.ndim and parameter.part_bytes < parameter.element_bytes:
            size = 2
        variables[3 * done] = size
        variables[3 * done + 1 + is_outward] = (
            call.steps[axis] if is_own else parameter.part_bytes
        )
        variables[3 * done + 2 - is_outward] = usual if is_own else parameter.part_bytes
        usual *= size
    is_by_rows = (
        variables[1] == parameter.part_bytes and variables[2] == parameter.part_bytes
    )
    copy_parts(call, variables, given, parameter.part_bytes, is_by_rows)


def copy_parts(
    call: Call, variables: Words, given: Words, nbytes: int, is_by_rows: int
) -> None:
    """Each package defines its own, with kernels for the sizes of its elements."""
