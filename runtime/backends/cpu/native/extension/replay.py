"""Repeats a call by its script, with no Python in between but what the script calls."""

from ....host_dsl import arithmetic, language
from ....host_dsl.language import WORD_BYTES, Words, words, words_in
from ....interface import ALL_VARY, NONE_VARY
from ...host.libc import memcmp, memcpy
from ...host.processor import restore_modes, set_default_modes
from ..scripts import InstructionHead, Operation, ScriptHead, Step
from . import capi
from .actions import DECLINED, DONE, act
from .fingerprints import (
    STACK_WORDS,
    List,
    free_list,
    make_room,
    push,
    read_call,
    read_value,
    start_list,
)

SCRIPT_HEAD_BYTES = words_in(ScriptHead) * WORD_BYTES
INSTRUCTION_HEAD_BYTES = words_in(InstructionHead) * WORD_BYTES
STEP_BYTES = words_in(Step) * WORD_BYTES
# After so many steps of a loop, Python gets to hear signals and to run its other threads.
MAX_STEPS = 256


def replay(module: Words, given: Words, count: int) -> Words:
    """Python's `replay(scripts, what_varies, *arguments)`: the result, or else the fingerprint.

    The fingerprint is empty if the call can have no script.
    """
    key: List = words(List)
    inputs: List = words(List)
    key_stack = words(STACK_WORDS)
    input_stack = words(STACK_WORDS)
    start_list(key, key_stack)
    start_list(inputs, input_stack)
    first = words(1)
    first[0] = 0
    is_read = read_call(key, inputs, given, count)
    nbytes = key.count * WORD_BYTES if is_read else 0
    fingerprint = capi.PyBytes_FromStringAndSize(key.items, nbytes)
    result = look_up(given[0], fingerprint, inputs, first) if fingerprint else 0
    free_list(inputs)
    free_list(key)
    return result


def resume(module: Words, given: Words, count: int) -> Words:
    """Python's `resume(scripts, cells, reads)`, which is `replay` for as long as that gives True.

    `reads` begins with what varies, and then what does not. It gives the fingerprint only if
    no script was followed, and True if one was but none is left to.
    """
    key: List = words(List)
    inputs: List = words(List)
    key_stack = words(STACK_WORDS)
    input_stack = words(STACK_WORDS)
    start_list(key, key_stack)
    start_list(inputs, input_stack)
    first = words(1)
    first[0] = 0
    fingerprint: Words = 0
    result = capi.new_reference(capi.true)
    steps = 0
    while result == capi.true and steps < MAX_STEPS:
        capi.Py_DecRef(result)
        fingerprint = read_step(key, inputs, given, fingerprint)
        result = (
            look_up(given[0], capi.new_reference(fingerprint), inputs, first)
            if fingerprint
            else 0
        )
        steps += 1
        if steps > 1 and result and result == fingerprint:
            capi.Py_DecRef(result)
            result = capi.new_reference(capi.true)
            steps = MAX_STEPS
    capi.Py_DecRef(fingerprint)
    free_list(inputs)
    free_list(key)
    return result


def read_step(key: List, inputs: List, given: Words, last: Words) -> Words:
    """Gives the fingerprint, and lets go of the last. An equal one is kept, with its hash."""
    before = key.count
    key.count = 0
    inputs.count = 0
    push(inputs, given[1])
    push(inputs, given[2])
    varying = capi.PyTuple_GetItem(given[2], 0)
    fixed = capi.PyTuple_GetItem(given[2], 1)
    is_read = read_value(key, inputs, ALL_VARY, varying, 0)
    if not (is_read and read_value(key, inputs, NONE_VARY, fixed, 0)):
        key.count = 0
    nbytes = key.count * WORD_BYTES
    if last and key.count == before:  # noqa: SIM102
        if not memcmp(capi.PyBytes_AsString(last), key.items, nbytes):
            return last
    capi.Py_DecRef(last)
    return capi.PyBytes_FromStringAndSize(key.items, nbytes)


def look_up(table: Words, fingerprint: Words, inputs: List, first: Words) -> Words:
    """Follows a script that applies, or else returns the fingerprint that it was given.

    `first[0]` is the number of the script to try first, and becomes that of the one that applied.
    """
    # The reference is its own, since another thread may forget the scripts at any moment.
    scripts = capi.dict_item(table, fingerprint)
    if not scripts:
        capi.PyErr_Clear()
        return fingerprint
    # A script also does arithmetic, rounds a GPU's numbers and makes external calls.
    modes = set_default_modes()
    count = capi.PyTuple_Size(scripts)
    result = fingerprint
    left = count
    while result == fingerprint and left:
        first[0] = first[0] if first[0] < count else 0
        result = follow(capi.PyTuple_GetItem(scripts, first[0]), inputs, fingerprint)
        first[0] += result == fingerprint
        left -= 1
    restore_modes(modes)
    capi.Py_DecRef(scripts)
    if result != fingerprint:
        capi.Py_DecRef(fingerprint)
    return result


def follow(script: Words, inputs: List, miss: Words) -> Words:
    """Returns the result, or 0 with an exception set, or `miss` with no new reference."""
    head = capi.PyBytes_AsString(capi.PyTuple_GetItem(script, 0))
    if not make_room(inputs, head.room_words):
        return miss
    own = inputs.items + inputs.count * WORD_BYTES
    preset_bytes = head.preset_words * WORD_BYTES
    memcpy(own, head + SCRIPT_HEAD_BYTES, preset_bytes)
    steps = head + SCRIPT_HEAD_BYTES + preset_bytes
    first = steps + head.step_words * WORD_BYTES
    if not evaluate(steps, first, inputs.items):
        return miss
    end = steps + head.code_words * WORD_BYTES
    scratch = own + preset_bytes
    given = scratch + head.scratch_words * WORD_BYTES
    status = interpret(first, end, inputs.items, scratch, given)
    # The first of its own words is the result, which is set last. Objects that it made follow.
    for dropped in range(head.objects):
        capi.Py_DecRef(own[head.objects - dropped])
    return miss if status == DECLINED else own[0]


def interpret(
    instruction: Words, end: Words, registers: Words, scratch: Words, given: Words
) -> int:
    """Runs the instructions up to `end`. Each finds its operands in a row at `given`."""
    while instruction != end:
        count = instruction.operands
        target = registers + instruction.target * WORD_BYTES
        numbers = instruction + INSTRUCTION_HEAD_BYTES
        for index in range(count):
            given[index] = registers[numbers[index]]
        status = act(instruction.code, given, count, target, scratch)
        if status != DONE:
            return status
        instruction = numbers + count * WORD_BYTES
    return DONE


def evaluate(step: Words, end: Words, registers: Words) -> int:
    """Does the steps up to `end`, and tells whether their guards hold. The usual ones make no call."""
    fault = words(1)
    fault[0] = 0
    while step != end:
        code = step.operation
        a = registers[step.left]
        b = registers[step.right]
        if code == Operation.ADD:
            value = arithmetic.checked_add(a, b, fault)
        elif code == Operation.SUB:
            value = arithmetic.checked_sub(a, b, fault)
        elif code == Operation.MUL:
            value = a * b if (a | b) >> 31 == 0 else arithmetic.checked_mul(a, b, fault)
        elif code == Operation.SYM_MIN:
            value = arithmetic.sym_min(a, b)
        elif code == Operation.SYM_MAX:
            value = arithmetic.sym_max(a, b)
        elif code == Operation.LT:
            value = a < b
        elif code == Operation.LE:
            value = a <= b
        elif code == Operation.EQ:
            value = a == b
        else:
            value = compute(code, a, b, fault)
        if fault[0] or step.guard and value != step.guard - 1:
            return False
        registers[step.result] = value
        step += STEP_BYTES
    return True


def compute(code: int, a: int, b: int, fault: Words) -> Words:
    if code == Operation.FLOORDIV:
        return arithmetic.checked_floordiv(a, b, fault)
    if code == Operation.MOD:
        return arithmetic.checked_mod(a, b, fault)
    if code == Operation.DIVISOR_FROM:
        return arithmetic.divisor_from(a, b)
    if code == Operation.EXACT_FLOAT:
        return arithmetic.checked_exact_float(a, fault)
    if code == Operation.FLOAT_ADD:
        return language.float_add(a, b)
    if code == Operation.FLOAT_SUB:
        return language.float_sub(a, b)
    if code == Operation.FLOAT_MUL:
        return language.float_mul(a, b)
    if code == Operation.FLOAT_TRUEDIV:
        return arithmetic.checked_float_truediv(a, b, fault)
    if code == Operation.FLOAT_POW:
        return arithmetic.checked_float_pow(a, b, fault)
    if code == Operation.FLOAT_EQ:
        return language.float_eq(a, b)
    if code == Operation.FLOAT_LT:
        return language.float_lt(a, b)
    if code == Operation.FLOAT_LE:
        return language.float_le(a, b)
    return a == b  # FLOAT_SAME_BITS
