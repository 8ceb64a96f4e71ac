; Each thread's scratch memory.

@scratch_key = internal global i64 0

declare void @free(ptr)

define i32 @make_scratch_key() nounwind {
  %error = call i32 @pthread_key_create(ptr @scratch_key, ptr @aligned_free)
  ret i32 %error
}

; This thread's scratch memory, which lasts as long as it does. Null if there is none.
define internal ptr @scratch(ptr %record, i64 %thread) nounwind {
  %key = load i64, ptr @scratch_key
  %known = call ptr @pthread_getspecific(i64 %key)
  %is_new = icmp eq ptr %known, null
  br i1 %is_new, label %make, label %done
make:
  %made = call ptr @aligned_alloc(i64 $alignment, i64 $scratch_bytes)
  call i32 @pthread_setspecific(i64 %key, ptr %made)
  ret ptr %made
done:
  ret ptr %known
}
