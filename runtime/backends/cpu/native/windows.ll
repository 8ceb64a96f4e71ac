; posix.ll's functions, as far as the other files use them, over those of Windows.

declare ptr @CreateThread(ptr, i64, ptr, ptr, i32, ptr)
declare i32 @WaitForSingleObject(ptr, i32)
declare i32 @CloseHandle(ptr)
declare void @AcquireSRWLockExclusive(ptr)
declare void @ReleaseSRWLockExclusive(ptr)
declare i32 @SleepConditionVariableSRW(ptr, ptr, i32, i32)
declare void @WakeAllConditionVariable(ptr)
declare i32 @SwitchToThread()
declare i32 @FlsAlloc(ptr)
declare ptr @FlsGetValue(i32)
declare i32 @FlsSetValue(i32, ptr)
declare i64 @GetTickCount64()
declare ptr @_aligned_malloc(i64, i64)
declare void @_aligned_free(ptr)

define internal i32 @pthread_create(ptr %handle, ptr %attributes, ptr %function, ptr %argument) nounwind {
  %thread = call ptr @CreateThread(ptr null, i64 0, ptr %function, ptr %argument, i32 0, ptr null)
  store ptr %thread, ptr %handle
  %has_failed = icmp eq ptr %thread, null
  %error = zext i1 %has_failed to i32
  ret i32 %error
}

define internal i32 @pthread_join(ptr %thread, ptr %result) nounwind {
  call i32 @WaitForSingleObject(ptr %thread, i32 -1)
  call i32 @CloseHandle(ptr %thread)
  ret i32 0
}

; A lock and a condition start as zeros, and there is no fork to start them again for.
define internal i32 @pthread_mutex_init(ptr %mutex, ptr %attributes) nounwind {
  ret i32 0
}

define internal i32 @pthread_cond_init(ptr %condition, ptr %attributes) nounwind {
  ret i32 0
}

define internal i32 @pthread_mutex_lock(ptr %mutex) nounwind {
  call void @AcquireSRWLockExclusive(ptr %mutex)
  ret i32 0
}

define internal i32 @pthread_mutex_unlock(ptr %mutex) nounwind {
  call void @ReleaseSRWLockExclusive(ptr %mutex)
  ret i32 0
}

define internal i32 @pthread_cond_wait(ptr %condition, ptr %mutex) nounwind {
  call i32 @SleepConditionVariableSRW(ptr %condition, ptr %mutex, i32 -1, i32 0)
  ret i32 0
}

define internal i32 @pthread_cond_broadcast(ptr %condition) nounwind {
  call void @WakeAllConditionVariable(ptr %condition)
  ret i32 0
}

define internal i32 @sched_yield() nounwind {
  call i32 @SwitchToThread()
  ret i32 0
}

define internal i32 @pthread_key_create(ptr %key, ptr %destructor) nounwind {
  %index = call i32 @FlsAlloc(ptr %destructor)
  store i32 %index, ptr %key
  %has_failed = icmp eq i32 %index, -1
  %error = zext i1 %has_failed to i32
  ret i32 %error
}

define internal ptr @pthread_getspecific(i64 %key) nounwind {
  %index = trunc i64 %key to i32
  %value = call ptr @FlsGetValue(i32 %index)
  ret ptr %value
}

define internal i32 @pthread_setspecific(i64 %key, ptr %value) nounwind {
  %index = trunc i64 %key to i32
  call i32 @FlsSetValue(i32 %index, ptr %value)
  ret i32 0
}

define internal i32 @clock_gettime(i32 %clock, ptr %time) nounwind {
  %milliseconds = call i64 @GetTickCount64()
  %nanoseconds = mul i64 %milliseconds, 1000000
  %parts = insertvalue [2 x i64] zeroinitializer, i64 %nanoseconds, 1
  store [2 x i64] %parts, ptr %time
  ret i32 0
}

define internal ptr @aligned_alloc(i64 %alignment, i64 %size) nounwind {
  %memory = call ptr @_aligned_malloc(i64 %size, i64 %alignment)
  ret ptr %memory
}

define internal void @aligned_free(ptr %memory) nounwind {
  call void @_aligned_free(ptr %memory)
  ret void
}
