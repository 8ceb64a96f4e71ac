"""Makes calls in this process, through libraries that pass on to the emulated GPUs."""

import ctypes
import functools
import itertools
from contextlib import ExitStack
from ctypes import c_int32, c_int64

from lanefuse.runtime.backends.packaging.contract import Failure

from ..cuda import driver, library, runtime
from ..forwarding import library_of
from ..metal import commands, fake_metal
from ..metal.machine import Machine, require
from . import tools
from .calls import Described, word_of
from .processes import Outcome


def _words(values):
    return (c_int64 * len(values))(*values)


class _InProcess:
    def __init__(self, folder, *flags):
        """The library takes the driver's functions from those that are loaded already."""
        options = "-std=c99", "-O1", *tools.STRICT, "-shared", "-fPIC", *flags
        tools.run(
            "gcc",
            *options,
            f"subject_{self.family}.c",
            "-lm",
            "-o",
            "subject.so",
            cwd=folder,
        )
        self._library, self._kernels = ctypes.CDLL(f"{folder}/subject.so"), c_int64()

    def open(self, folder, *device):
        assert not self.c("_open", *device, ctypes.byref(self._kernels))
        for path in folder.glob("*.safetensors"):
            assert not self.c("_load", self._kernels, bytes(path))

    def c(self, ending, *arguments, gives=c_int32):
        function = self._library[f"subject_{self.family}{ending}"]
        function.restype = gives
        result = function(*(c_int64(it) if type(it) is int else it for it in arguments))
        if self.faults:
            raise self.faults.pop(0)
        return result

    def __call__(self, call, wants_shapes=False, has_flag=False, checks=True, **_):
        memories = [self.new_block(each.size) for each in call.blocks]
        for (_, held), each in zip(memories, call.blocks, strict=True):
            held[:] = each
        kept, arguments = [], []
        for each in call.parameters:
            words = [word_of(each)]
            if isinstance(each, Described):
                words = each.words(self.device)
                words[0] = 0 if each.block is None else memories[each.block][0]
                for at, sizes in (3, each.shape), (4, each.strides):
                    kept.append(_words(sizes or [0]))
                    words[at] = 0 if sizes is None else ctypes.addressof(kept[-1])
            kept.append(None if each is None else _words(words))
            arguments.append(ctypes.addressof(kept[-1]) if kept[-1] else 0)
        flag, is_bad = self.new_block(4)
        is_bad[:] = 0
        bad_index = _words([flag, 0, 0, 0, 0, 0])
        options = _words([0, 0, 0, ctypes.addressof(bad_index) * has_flag])
        with ExitStack() as waiting:
            queue = self.queue(waiting)
            code = self.c("_packed", self._kernels, queue, options, _words(arguments))
        for (_, held), each in zip(memories, call.blocks, strict=True):
            each[:] = held
        self.drop_blocks([flag, *(data for data, _ in memories)])
        code = Failure.BAD_INDEX if is_bad.any() else code
        code = code or checks and self.c("_check", self._kernels) or 0
        return Outcome(code, self.c("_error", code, gives=ctypes.c_char_p).decode())


class OnCuda(_InProcess):
    family, device, faults = "cuda", 2, library.faults

    def __init__(self, folder):
        super().__init__(folder, "-isystem", tools.cuda_headers())
        self._stream = runtime.streamCreateWithFlags(runtime.NON_BLOCKING)
        self._allocated = set()
        self.open(folder)

    def close(self):
        self.c("_close", self._kernels)
        assert self._allocated and self._allocated.isdisjoint(runtime.regions)

    def c(self, *arguments, **options):
        before = {*runtime.regions}
        result = super().c(*arguments, **options)
        self._allocated |= runtime.regions.keys() - before
        return result

    def new_block(self, size):
        address = runtime.malloc(size)
        return address, driver.machine.memories[0].bytes(address, size)

    def drop_blocks(self, addresses):
        for each in addresses:
            runtime.free(each)

    def queue(self, waiting):
        waiting.callback(runtime.streamSynchronize, self._stream)
        return self._stream


@functools.cache
def _objective_c():
    """Its functions pass on to the newest OnMetal's methods."""

    def passing_on(method):
        @functools.wraps(method)
        def function(*words):
            try:
                return method(OnMetal.newest, *words) or 0
            except Exception as fault:
                OnMetal.faults.append(fault)
                return 0

        return function, False, 0

    own = {
        name: it
        for name, it in vars(OnMetal).items()
        if name.startswith(("objc_", "sel_"))
    }
    return library_of({name: passing_on(it) for name, it in own.items()}, "libobjc.so")


class OnMetal(_InProcess):
    family, device, faults = "metal", 8, []

    def __init__(self, folder, **limits):
        OnMetal.newest = self
        _objective_c()
        super().__init__(folder)
        self._machine, self._pools = Machine(**limits), []
        self._metal = fake_metal.module(self._machine)
        self._handles, self._objects = itertools.count(1 << 20, 16), {}
        self._device = self._metal.MTLCreateSystemDefaultDevice()
        self._own = self._handle(self._device)
        with self._machine.autorelease_pool():
            self._queue = self._device.newCommandQueue()
        self.open(folder, self._own)

    def close(self):
        self.c("_close", self._kernels)
        leaked = [it for it in self._objects.values() if not isinstance(it, type)]
        assert leaked == [self._device]

    def new_block(self, size):
        buffer = fake_metal.Buffer(size)
        return self._handle(buffer), buffer._bytes

    def drop_blocks(self, handles):
        for each in handles:
            del self._objects[each]

    def queue(self, waiting):
        def wait():
            self._objects.pop(handle).endEncoding()
            with self._machine.autorelease_pool():
                batch.commit()
            batch.waitUntilCompleted()
            assert not batch.error(), batch.error().localizedDescription()

        with self._machine.autorelease_pool():
            batch = self._queue.commandBuffer()
            handle = self._handle(batch.computeCommandEncoder())
        waiting.callback(wait)
        return handle

    def _handle(self, value):
        self._objects[handle := next(self._handles)] = value
        return handle

    def objc_getClass(self, name):
        classes = {
            b"NSString": str,
            b"MTLCompileOptions": self._metal.MTLCompileOptions,
        }
        return self._handle(classes[ctypes.string_at(name)])

    def sel_registerName(self, name):
        return name

    def objc_autoreleasePoolPush(self):
        self._pools.append(ExitStack())
        self._pools[-1].enter_context(self._machine.autorelease_pool())
        return len(self._pools)

    def objc_autoreleasePoolPop(self, depth):
        require(depth == len(self._pools), "pools are popped out of order")
        self._pools.pop().close()

    def objc_msgSend(self, handle, selector, a, b, c, _, x, y, z, width, height, depth):
        if not handle:
            return 0
        receiver, known = self._objects[handle], self._objects
        selector = ctypes.string_at(selector).decode()
        match selector:
            case "release":
                require(not isinstance(known.pop(handle), str), "it was autoreleased")
                return 0
            case "contents":
                return receiver._bytes.ctypes.data
            case "respondsToSelector:":
                return hasattr(receiver, ctypes.string_at(a).decode().replace(":", "_"))
            case "stringWithUTF8String:":
                made = self._handle(ctypes.string_at(a).decode())
                self._pools[-1].callback(known.pop, made)
                return made
            case "newLibraryWithSource:options:error:":
                given = known[a], known[b], c or None
            case "newComputePipelineStateWithFunction:error:":
                given = known[a], b or None
            case "newFunctionWithName:" | "setComputePipelineState:":
                given = [known[a]]
            case "setBuffer:offset:atIndex:":
                given = known[a], b, c
            case "setBytes:length:atIndex:":
                given = ctypes.string_at(a, b), b, c
            case "dispatchThreadgroups:threadsPerThreadgroup:":
                given = commands.MTLSize(x, y, z), commands.MTLSize(
                    width, height, depth
                )
            case _:
                given = (a, b, c)[: selector.count(":")]
        result = getattr(receiver, selector.replace(":", "_"))(*given)
        result = result[0] if isinstance(result, tuple) else result
        return (
            result
            if result is None or isinstance(result, int)
            else self._handle(result)
        )
