; Runs a job on OpenMP's threads. Those of torch spin between its ops, and would take the
; cores from ours. Part of threads.ll.

@GOMP_parallel.address = global ptr null
@omp_get_max_threads.address = global ptr null
@omp_get_thread_num.address = global ptr null

; Job, listener, whether no signal stopped it, and the claims.
%Visit = type { %Job, ptr, i64, [2 x i64], [$max_shares x %Counter] }

define internal void @forget_guests() nounwind {
  store ptr null, ptr @GOMP_parallel.address
  ret void
}

; Only with as many threads as we would use: OpenMP ends some of its own if asked for fewer.
define internal i1 @is_guest(ptr %record, i64 %threads) nounwind {
entry:
  %asks = call i64 @word(ptr %record, i64 $guest_position)
  %parallel = load ptr, ptr @GOMP_parallel.address
  %is_asked = icmp ne i64 %asks, 0
  %is_known = icmp ne ptr %parallel, null
  %may = and i1 %is_asked, %is_known
  br i1 %may, label %count, label %no
count:
  %ask = load ptr, ptr @omp_get_max_threads.address
  %theirs = call i32 %ask()
  %wide = zext i32 %theirs to i64
  %agree = icmp eq i64 %wide, %threads
  ret i1 %agree
no:
  ret i1 false
}

define internal void @visit(ptr %visit) nounwind {
entry:
  %ask = load ptr, ptr @omp_get_thread_num.address
  %number = call i32 %ask()
  %thread = zext i32 %number to i64
  %job = load %Job, ptr %visit
  %listener_place = getelementptr %Visit, ptr %visit, i32 0, i32 1
  %counters = getelementptr %Visit, ptr %visit, i32 0, i32 4
  %callers = load ptr, ptr %listener_place
  %is_caller = icmp eq i32 %number, 0
  %listener = select i1 %is_caller, ptr %callers, ptr null
  %has_run = call i1 @claim_items(%Job %job, ptr %counters, i64 %thread, ptr %listener)
  br i1 %has_run, label %done, label %stopped
stopped:
  %outcome = getelementptr %Visit, ptr %visit, i32 0, i32 2
  store i64 0, ptr %outcome
  br label %done
done:
  ret void
}

define internal i1 @run_as_guest(%Job %job, ptr %listener) nounwind {
  %visit = alloca %Visit
  %listener_place = getelementptr %Visit, ptr %visit, i32 0, i32 1
  %outcome = getelementptr %Visit, ptr %visit, i32 0, i32 2
  %counters = getelementptr %Visit, ptr %visit, i32 0, i32 4
  %shares = call i64 @shares_of(%Job %job)
  store %Job %job, ptr %visit
  store ptr %listener, ptr %listener_place
  store i64 1, ptr %outcome
  call void @set_claims(ptr %counters, i64 %shares, i64 0)
  %parallel = load ptr, ptr @GOMP_parallel.address
  call void %parallel(ptr @visit, ptr %visit, i32 0, i32 0)
  %word = load i64, ptr %outcome
  %has_run = icmp ne i64 %word, 0
  ret i1 %has_run
}

; Each of OpenMP's threads swaps its floating-point modes with its own word of these.
define void @swap_guest_modes(ptr %words, i32 %threads) nounwind {
  %parallel = load ptr, ptr @GOMP_parallel.address
  %is_known = icmp ne ptr %parallel, null
  br i1 %is_known, label %swap, label %done
swap:
  call void %parallel(ptr @swap_modes, ptr %words, i32 %threads, i32 0)
  br label %done
done:
  ret void
}

define internal void @swap_modes(ptr %words) nounwind {
  %ask = load ptr, ptr @omp_get_thread_num.address
  %thread = call i32 %ask()
  %place = getelementptr i64, ptr %words, i32 %thread
  %new = load i64, ptr %place
  %old = call i64 @read_modes()
  store i64 %old, ptr %place
  call void @write_modes(i64 %new)
  ret void
}
