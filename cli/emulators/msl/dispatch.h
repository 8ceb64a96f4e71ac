// What the scheduler and the memory checks share.
#pragma once

#include <cstddef>

constexpr unsigned SLOTS = 31;

struct Region {
  char *start;
  size_t size;

  bool holds(const char *at, size_t bytes) const {
    return at >= start && at + bytes <= start + size;
  }
};

// Mirrored in compiler.py.
struct Dispatch {
  void (*entry)(const Region *slots, unsigned group, unsigned member, unsigned simd_width);
  Region slots[SLOTS];
  Region threadgroup;
  unsigned groups, threads, simd_width;
};

// The scheduler's.
extern const Dispatch *dispatch;
extern Region stacks;
extern unsigned member;
[[noreturn]] void fault(const char *format, ...);

// The memory checks'.
void forget_threadgroup_memory();
void order_threadgroup_memory();
