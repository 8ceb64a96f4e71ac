// Runs a dispatch, one threadgroup at a time, with a fiber for each thread.
//
// A thread runs until it shuffles, meets a barrier or ends. Fibers are switched with
// _longjmp, since swapcontext makes a system call.

#include "dispatch.h"

#include <algorithm>
#include <csetjmp>
#include <cstdarg>
#include <cstdio>
#include <ucontext.h>

namespace {

constexpr unsigned MAX_THREADS = 1024;
// Not a power of two, or the tops of all stacks would share a few cache sets.
constexpr size_t STACK_BYTES = (1 << 20) + 1088;

enum class State { unstarted, ready, shuffling, at_barrier, ended };

struct Fiber {
  jmp_buf start, paused;
  State state;
  int line;
  unsigned mask, offered, received;
};

alignas(64) char stack_memory[MAX_THREADS][STACK_BYTES];
Fiber fibers[MAX_THREADS];
unsigned fiber_count, group;
bool barrier_orders_memory;
jmp_buf scheduler, abandon;
char message[256];

void fiber_main() {
  if (_setjmp(fibers[member].start)) {
    dispatch->entry(dispatch->slots, group, member, dispatch->simd_width);
    fibers[member].state = State::ended;
  }
  _longjmp(scheduler, 1);
}

void create_fiber() {
  ucontext_t context;
  getcontext(&context);
  member = fiber_count++;
  context.uc_stack = {stack_memory[member], 0, STACK_BYTES};
  makecontext(&context, fiber_main, 0);
  if (!_setjmp(scheduler))
    setcontext(&context);
}

void resume(Fiber &fiber) {
  if (!_setjmp(scheduler))
    _longjmp(fiber.state == State::unstarted ? fiber.start : fiber.paused, 1);
}

void pause(State state, int line) {
  Fiber &fiber = fibers[member];
  fiber.state = state;
  fiber.line = line;
  if (!_setjmp(fiber.paused))
    _longjmp(scheduler, 1);
}

// Whether any of these threads was waiting to.
bool shuffle(unsigned first, unsigned end) {
  for (member = first; member < end; member++) {
    Fiber &fiber = fibers[member];
    if (fiber.state != State::shuffling)
      continue;
    unsigned other = first + ((member - first) ^ fiber.mask);
    if (other >= end)
      fault("line %d shuffles from outside the SIMD group", fiber.line);
    if (fibers[other].state != State::shuffling || fibers[other].line != fiber.line)
      fault("line %d shuffles from a thread that is elsewhere", fiber.line);
    fiber.received = fibers[other].offered;
  }
  bool any = false;
  for (unsigned each = first; each < end; each++)
    if (fibers[each].state == State::shuffling) {
      fibers[each].state = State::ready;
      any = true;
    }
  return any;
}

void run_simd_group(unsigned first, unsigned end) {
  do
    for (member = first; member < end; member++)
      if (fibers[member].state <= State::ready)
        resume(fibers[member]);
  while (shuffle(first, end));
}

// Whether the threads were at a barrier, rather than all ended.
bool pass_barrier() {
  Fiber *end = fibers + dispatch->threads;
  Fiber *waiting =
      std::find_if(fibers, end, [](Fiber &each) { return each.state != State::ended; });
  if (waiting == end)
    return false;
  for (member = 0; member < dispatch->threads; member++) {
    Fiber &fiber = fibers[member];
    if (fiber.state != State::at_barrier || fiber.line != waiting->line)
      fault("misses the barrier at line %d", waiting->line);
    fiber.state = State::ready;
  }
  if (barrier_orders_memory)
    order_threadgroup_memory();
  return true;
}

void run_threadgroup() {
  unsigned threads = dispatch->threads, width = dispatch->simd_width;
  forget_threadgroup_memory();
  for (unsigned each = 0; each < threads; each++)
    fibers[each].state = State::unstarted;
  do
    for (unsigned first = 0; first < threads; first += width)
      run_simd_group(first, std::min(first + width, threads));
  while (pass_barrier());
}

} // namespace

const Dispatch *dispatch;
Region stacks = {stack_memory[0], sizeof stack_memory};
unsigned member;

void fault(const char *format, ...) {
  int length = snprintf(message, sizeof message, "thread %u of group %u: ", member, group);
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message + length, sizeof message - length, format, arguments);
  va_end(arguments);
  _longjmp(abandon, 1);
}

#pragma GCC visibility push(default)

extern "C" void scheduler_barrier(bool orders_memory, int line) {
  barrier_orders_memory = orders_memory;
  pause(State::at_barrier, line);
}

extern "C" unsigned scheduler_shuffle_xor(unsigned word, unsigned mask, int line) {
  Fiber &fiber = fibers[member];
  fiber.offered = word;
  fiber.mask = mask;
  pause(State::shuffling, line);
  return fiber.received;
}

// The first fault, or null.
extern "C" const char *scheduler_run(const Dispatch *next) {
  dispatch = next;
  while (fiber_count < dispatch->threads)
    create_fiber();
  if (_setjmp(abandon))
    return message;
  for (group = 0; group < dispatch->groups; group++)
    run_threadgroup();
  return nullptr;
}

#pragma GCC visibility pop
