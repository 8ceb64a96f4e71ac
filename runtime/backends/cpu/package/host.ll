; The primitives of the word language and of host.py, and what threads.ll asks of its host.

@process = internal global [$process_words x i64] zeroinitializer
@modes_have_differed = internal global i64 0
@lf_no_options = internal constant [$option_words x i64] zeroinitializer
@lf_own_variable = internal constant [21 x i8] c"LANEFUSE_NUM_THREADS\00"
@lf_openmp_variable = internal constant [16 x i8] c"OMP_NUM_THREADS\00"

declare ptr @malloc(i64)
declare void @free(ptr)
declare double @pow(double, double)
declare i64 @sysconf(i32)
declare ptr @getenv(ptr)
declare i64 @strtol(ptr, ptr, i32)
declare i32 @atexit(ptr)
declare i32 @pthread_atfork(ptr, ptr, ptr)

define internal i64 @lf_load(i64 %address, i64 %index) alwaysinline nounwind {
  %words = inttoptr i64 %address to ptr
  %place = getelementptr i64, ptr %words, i64 %index
  %word = load i64, ptr %place
  ret i64 %word
}

define internal i64 @lf_store(i64 %address, i64 %index, i64 %word) alwaysinline nounwind {
  %words = inttoptr i64 %address to ptr
  %place = getelementptr i64, ptr %words, i64 %index
  store i64 %word, ptr %place
  ret i64 0
}

define internal i64 @lf_shared_process() alwaysinline nounwind {
  ret i64 ptrtoint (ptr @process to i64)
}

define internal i64 @lf_float_of(i64 %whole) nounwind {
  %float = sitofp i64 %whole to double
  %word = bitcast double %float to i64
  ret i64 %word
}

define internal i64 @lf_exchange(i64 %address, i64 %value) nounwind {
  %place = inttoptr i64 %address to ptr
  %old = atomicrmw xchg ptr %place, i64 %value acq_rel
  ret i64 %old
}

define internal i64 @lf_fetch_add(i64 %address, i64 %value) nounwind {
  %place = inttoptr i64 %address to ptr
  %old = atomicrmw add ptr %place, i64 %value monotonic
  ret i64 %old
}

define internal i64 @lf_acquired(i64 %address) nounwind {
  %place = inttoptr i64 %address to ptr
  %word = load atomic i64, ptr %place acquire, align 8
  ret i64 %word
}

define internal i64 @lf_call_with_two(i64 %address, i64 %a, i64 %b) nounwind {
  %function = inttoptr i64 %address to ptr
  %result = call i64 %function(i64 %a, i64 %b)
  ret i64 %result
}

define internal i64 @lf_c_malloc(i64 %nbytes) nounwind {
  %memory = call ptr @malloc(i64 %nbytes)
  %address = ptrtoint ptr %memory to i64
  ret i64 %address
}

define internal i64 @lf_c_free(i64 %address) nounwind {
  %memory = inttoptr i64 %address to ptr
  call void @free(ptr %memory)
  ret i64 0
}

; The number that an environment variable starts with, or 0.
define internal i64 @lf_number_in(i64 %name.word) nounwind {
  %name = inttoptr i64 %name.word to ptr
  %text = call ptr @getenv(ptr %name)
  %is_unset = icmp eq ptr %text, null
  br i1 %is_unset, label %unset, label %parse
parse:
  %number = call i64 @strtol(ptr %text, ptr null, i32 10)
  ret i64 %number
unset:
  ret i64 0
}

; Inlining would let the optimiser move the function's arithmetic across the change of modes.
define internal i64 @lf_in_default_modes(ptr %enter, i64 %options, i64 %arguments, i64 %wants_shapes) nounwind {
  %modes = call i64 @set_default_modes()
  %code = call i64 %enter(i64 %options, i64 %arguments, i64 %wants_shapes) noinline
  call void @restore_modes(i64 %modes)
  ret i64 %code
}

; The pool

; In a shared library, what `atexit` is given runs as the library is unloaded.
define internal i64 @lf_start_pool() nounwind {
  call i32 @pthread_atfork(ptr null, ptr null, ptr @reset_pool)
  call i32 @atexit(ptr @unload)
  call void @reset_pool()
  ret i64 0
}

; Gives whether it took the pool, which is left to any call that is using it.
define internal i1 @take_and_end_workers() nounwind {
  %is_ours = call i1 @take_pool()
  br i1 %is_ours, label %end, label %done
end:
  call void @end_workers(i64 1)
  br label %done
done:
  ret i1 %is_ours
}

; It keeps the pool, so that a call from a later destructor starts no thread.
define internal void @unload() nounwind {
  call i1 @take_and_end_workers()
  call i64 @lf_free_kept()
  ret void
}

define internal i64 @lf_dismiss_workers() nounwind {
  %is_ours = call i1 @take_and_end_workers()
  br i1 %is_ours, label %release, label %done
release:
  call void @release_pool()
  br label %done
done:
  ret i64 0
}

define internal i64 @lf_walk_whole(i64 %record.word, i64 %words.word, i64 %scratch.word, i64 %items) nounwind {
  %record = inttoptr i64 %record.word to ptr
  %words = inttoptr i64 %words.word to ptr
  %scratch = inttoptr i64 %scratch.word to ptr
  call void @walk(ptr %record, ptr %words, ptr %scratch, i64 0, i64 %items, i64 $all_phases)
  ret i64 0
}

define internal i64 @lf_share_out(i64 %record.word, i64 %words.word, i64 %phase, i64 %threads) noinline nounwind {
  %record = inttoptr i64 %record.word to ptr
  %words = inttoptr i64 %words.word to ptr
  %job.0 = insertvalue %Job poison, ptr %record, 0
  %job.1 = insertvalue %Job %job.0, ptr %words, 1
  %job.2 = insertvalue %Job %job.1, i64 %phase, 2
  %job = insertvalue %Job %job.2, i64 %threads, 3
  call i1 @run_job(%Job %job, i64 %threads, ptr null)
  ret i64 0
}

define internal ptr @scratch(ptr %record, i64 %thread) nounwind {
  %word = ptrtoint ptr %record to i64
  %address = call i64 @lf_seat_for(i64 %word, i64 %thread)
  %scratch = inttoptr i64 %address to ptr
  ret ptr %scratch
}

define internal i1 @listen(ptr %listener, ptr %due) nounwind {
  ret i1 true
}

; A job runs as a guest of the caller's parallel_for, if there is one.

%Visit = type { %Job, [4 x i64], [$max_shares x %Counter] }

define internal void @forget_guests() nounwind {
  ret void
}

define internal ptr @option(ptr %record, i64 %index) nounwind {
  %word = ptrtoint ptr %record to i64
  %options = call i64 @lf_options_of(i64 %word)
  %address = call i64 @lf_load(i64 %options, i64 %index)
  %option = inttoptr i64 %address to ptr
  ret ptr %option
}

define internal i1 @is_guest(ptr %record, i64 %threads) nounwind {
  %parallel_for = call ptr @option(ptr %record, i64 $parallel_for_position)
  %is_given = icmp ne ptr %parallel_for, null
  ret i1 %is_given
}

define internal void @visit(ptr %visit, i64 %thread) nounwind {
  %job = load %Job, ptr %visit
  %counters = getelementptr %Visit, ptr %visit, i32 0, i32 2
  call i1 @claim_items(%Job %job, ptr %counters, i64 %thread, ptr null)
  ret void
}

define internal i1 @run_as_guest(%Job %job, ptr %listener) nounwind {
  %visit = alloca %Visit, align 64
  %counters = getelementptr %Visit, ptr %visit, i32 0, i32 2
  %record = extractvalue %Job %job, 0
  %threads = extractvalue %Job %job, 3
  %shares = call i64 @shares_of(%Job %job)
  store %Job %job, ptr %visit
  call void @set_claims(ptr %counters, i64 %shares, i64 0)
  %user = call ptr @option(ptr %record, i64 $user_position)
  %parallel_for = call ptr @option(ptr %record, i64 $parallel_for_position)
  call void %parallel_for(ptr %user, ptr @visit, ptr %visit, i64 %threads)
  ret i1 true
}
