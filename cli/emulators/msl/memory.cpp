// Checks each load and store of a kernel: for bounds, alignment and races.
//
// Under -fsanitize=thread the compiler calls a hook before each access. Kernels are
// linked to these hooks instead of the sanitizer's, so a fault is found before it is made.

#include "dispatch.h"

#include <cstdint>

namespace {

constexpr unsigned SEVERAL = -1;

// An epoch is the time between two barriers.
struct Access {
  uint64_t epoch;
  unsigned by;
};

struct History {
  Access write, read;
};

// For each byte of threadgroup memory.
History histories[32 << 10];
uint64_t epoch, first_epoch_of_group;

bool races_with(Access earlier) { return earlier.epoch == epoch && earlier.by != member; }

void check_threadgroup_byte(size_t offset, bool is_write) {
  auto &[write, read] = histories[offset];
  if (races_with(write) || (is_write && races_with(read)))
    fault("races for byte %zu of threadgroup memory, with no barrier between", offset);
  if (is_write)
    write = {epoch, member};
  else if (write.epoch < first_epoch_of_group)
    fault("reads byte %zu of threadgroup memory before it is written", offset);
  else
    read = {epoch, races_with(read) ? SEVERAL : member};
}

bool is_bound(const char *at, size_t bytes) {
  // The record is read most, and is in the last slot.
  if (dispatch->slots[SLOTS - 1].holds(at, bytes))
    return true;
  for (const Region &slot : dispatch->slots)
    if (slot.holds(at, bytes))
      return true;
  return false;
}

void check(const char *at, size_t bytes, bool is_write) {
  if (stacks.holds(at, bytes))
    return;
  const char *verb = is_write ? "writes" : "reads";
  if (uintptr_t(at) & (bytes - 1))
    fault("%s %zu misaligned bytes", verb, bytes);
  if (dispatch->threadgroup.holds(at, bytes))
    for (size_t each = 0; each < bytes; each++)
      check_threadgroup_byte(at + each - dispatch->threadgroup.start, is_write);
  else if (!is_bound(at, bytes))
    fault("%s %zu bytes out of bounds", verb, bytes);
}

} // namespace

void forget_threadgroup_memory() { first_epoch_of_group = ++epoch; }

void order_threadgroup_memory() { epoch++; }

#define HOOKS(bytes)                                                               \
  extern "C" void __tsan_read##bytes(const char *at) { check(at, bytes, false); } \
  extern "C" void __tsan_write##bytes(const char *at) { check(at, bytes, true); }

#pragma GCC visibility push(default)
HOOKS(1) HOOKS(2) HOOKS(4) HOOKS(8) HOOKS(16)
extern "C" void __tsan_init() {}
#pragma GCC visibility pop
