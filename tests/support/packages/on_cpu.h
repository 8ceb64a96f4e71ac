/* Each block, and the scratch memory, touches a page that cannot be read or written. */
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include "subject.h"
#define NAMED(ending) subject##ending

enum { NO_ALLOCATOR, GUARDED, FAILING };

static size_t whole_pages(size_t size) { return (size + getpagesize() - 1) / getpagesize() * getpagesize(); }

static block new_block(size_t size) {
  size_t page = getpagesize(), room = whole_pages(size);
  char *start = (char *)mmap(NULL, room + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) + page;
  REQUIRE(!mprotect(start, room, PROT_READ | PROT_WRITE));
  memset(start, 0xA5, room);
  start += asked.is_at_end ? room - size : 0;
  return (block){start, start, size};
}

static void drop_block(block it) {
  size_t page = getpagesize();
  munmap(it.bytes - (size_t)it.bytes % page - page, whole_pages(it.size) + 2 * page);
}

static void *allocate(void *scratch, size_t size) {
  REQUIRE(!((block *)scratch)->data);
  return asked.has_allocator == FAILING ? NULL : (*(block *)scratch = new_block(size)).data;
}

static void release(void *user, void *memory) {
  block *scratch = user;
  REQUIRE(memory && memory == scratch->data);
  drop_block(*scratch), scratch->data = NULL;
}

typedef struct { void (*task)(void *, int64_t); void *closure; int64_t i; pthread_t thread; } turn;

static void *take_turn(void *given) {
  turn *it = given;
  it->task(it->closure, it->i);
  return NULL;
}

/* With 1, backwards on this thread; with 2, on a new thread each. */
static void parallel_for(void *user, void (*task)(void *, int64_t), void *closure, int64_t count) {
  turn *turns = malloc(count * sizeof *turns);
  for (int64_t i = count - 1; i >= 0; i--) {
    turns[i] = (turn){.task = task, .closure = closure, .i = i};
    if (asked.has_loop == 1) take_turn(&turns[i]);
    else REQUIRE(!pthread_create(&turns[i].thread, NULL, take_turn, &turns[i]));
  }
  for (int64_t i = 0; i < count && asked.has_loop == 2; i++) pthread_join(turns[i].thread, NULL);
  free(turns), (void)user;
}

static int32_t call(void **a) {
  block scratch = {0};
  lanefuse_options options = {.user = &scratch, .threads = asked.threads, .max_vector_bits = asked.max_vector_bits};
  int32_t code;
  if (asked.has_allocator) options.allocate = allocate, options.release = release;
  if (asked.has_loop) options.parallel_for = parallel_for;
  if (!(asked.threads || asked.max_vector_bits || asked.has_allocator || asked.has_loop)) return subject(ARGUMENTS);
  code = subject_with(&options, ARGUMENTS);
  REQUIRE(!scratch.data);
  return code;
}

static void open_device(void) {
#ifdef WEIGHTS
  REQUIRE(!subject_load(WEIGHTS));
#endif
}

static void close_device(void) { subject_release(); }
