; The thread pool. It runs one job at a time, and its workers never touch Python.
;
; The caller opens a job and starts on it at once. Workers join if they wake in time, and
; everyone claims items: from a share of their own first, so that each finds in its cache
; what it left there in the last job. The caller then closes the job and waits only for
; those that joined. A worker spins briefly for the next job, then gives way to any
; other thread between looks, and then sleeps, so as to leave the cores to BLAS.

%Header = type { ptr, i64, i64, i64 }  ; cell, items, grain, phases
%Job = type { ptr, ptr, i64, i64 }     ; record, words, phase, threads
%Counter = type [8 x i64]              ; a cache line, with the claims made on a share

@workers = internal global i64 0             ; they are numbered from 1, and any above this ends
@handles = internal global [$max_threads x ptr] zeroinitializer
@is_taken = internal global i64 1, align 64  ; a caller is using the pool, or it is not ready
@job = internal global %Job zeroinitializer
@is_open = internal global i64 0
@joined = internal global i64 0
@sleepers = internal global i64 0
@epoch = internal global i64 0, align 64     ; counts the jobs
@claims = internal global [$max_shares x %Counter] zeroinitializer, align 64
@mutex = internal global [128 x i8] zeroinitializer, align 64
@wakeup = internal global [128 x i8] zeroinitializer, align 64

; Called once at the start, and in the child of a fork, where the workers are gone.
define void @reset_pool() nounwind {
  call void @forget_guests()
  store i64 0, ptr @workers
  store i64 0, ptr @is_open
  store i64 0, ptr @joined
  store i64 0, ptr @sleepers
  call i32 @pthread_mutex_init(ptr @mutex, ptr null)
  call i32 @pthread_cond_init(ptr @wakeup, ptr null)
  call void @release_pool()
  ret void
}

; Only the thread that has taken the pool may open a job, or start or end a worker.
define internal i1 @take_pool() nounwind {
  %was_taken = atomicrmw xchg ptr @is_taken, i64 1 acquire
  %is_ours = icmp eq i64 %was_taken, 0
  ret i1 %is_ours
}

define internal void @release_pool() nounwind {
  store atomic i64 0, ptr @is_taken release, align 8
  ret void
}

define internal i64 @shares_of(%Job %job) nounwind {
  %threads = extractvalue %Job %job, 3
  %shares = call i64 @llvm.smin(i64 %threads, i64 $max_shares)
  ret i64 %shares
}

; The pool is left with no more than `limit` threads, which is at least the job's. The listener
; is the main thread's state, or null. False if a signal stopped the job.
define internal i1 @run_job(%Job %job, i64 %limit, ptr %listener) nounwind {
entry:
  %own_counter = alloca %Counter
  %record = extractvalue %Job %job, 0
  %threads = extractvalue %Job %job, 3
  %header = load %Header, ptr %record
  %items = extractvalue %Header %header, 1
  %grain = extractvalue %Header %header, 2
  %has_workers = icmp sgt i64 %threads, 1
  %is_divisible = icmp sgt i64 %items, %grain
  %can_share = and i1 %has_workers, %is_divisible
  br i1 %can_share, label %choose, label %alone
choose:
  %is_guest = call i1 @is_guest(ptr %record, i64 %threads)
  br i1 %is_guest, label %guest, label %take
guest:
  %has_run_as_guest = call i1 @run_as_guest(%Job %job, ptr %listener)
  ret i1 %has_run_as_guest
take:
  %is_ours = call i1 @take_pool()
  br i1 %is_ours, label %open, label %alone
alone:
  store i64 0, ptr %own_counter
  %own_job = insertvalue %Job %job, i64 1, 3
  %has_run_alone = call i1 @claim_items(%Job %own_job, ptr %own_counter, i64 0, ptr %listener)
  ret i1 %has_run_alone
open:
  call void @end_workers(i64 %limit)
  store %Job %job, ptr @job
  %shares = call i64 @shares_of(%Job %job)
  call void @set_claims(ptr @claims, i64 %shares, i64 0)
  store atomic i64 1, ptr @is_open release, align 8
  call void @start_workers(i64 %threads)
  call void @announce()
  %has_run = call i1 @claim_items(%Job %job, ptr @claims, i64 0, ptr %listener)
  store atomic i64 0, ptr @is_open seq_cst, align 8
  br label %wait
wait:
  %spins = phi i64 [0, %open], [%more_spins, %spin], [0, %give_way]
  %joined = load atomic i64, ptr @joined seq_cst, align 8
  %all_left = icmp eq i64 %joined, 0
  br i1 %all_left, label %release, label %spin
spin:
  $relax
  %more_spins = add i64 %spins, 1
  %is_patient = icmp slt i64 %more_spins, $spin_limit
  br i1 %is_patient, label %wait, label %give_way
give_way:
  call i32 @sched_yield()
  br label %wait
release:
  call void @release_pool()
  ret i1 %has_run
}

; Until there are so many threads, with the caller. If the system refuses one, the job goes on
; with those that it has.
define internal void @start_workers(i64 %threads) nounwind {
entry:
  br label %check
check:
  %workers = load atomic i64, ptr @workers monotonic, align 8
  %number = add i64 %workers, 1
  %is_short = icmp slt i64 %number, %threads
  br i1 %is_short, label %start, label %done
start:
  store atomic i64 %number, ptr @workers seq_cst, align 8
  %handle = getelementptr ptr, ptr @handles, i64 %number
  %argument = inttoptr i64 %number to ptr
  %error = call i32 @pthread_create(ptr %handle, ptr null, ptr @work, ptr %argument)
  %has_started = icmp eq i32 %error, 0
  br i1 %has_started, label %check, label %refused
refused:
  store atomic i64 %workers, ptr @workers seq_cst, align 8
  br label %done
done:
  ret void
}

; Until there are only so many threads, with the caller. The others are gone when it returns,
; so that their code may be unloaded.
define internal void @end_workers(i64 %threads) nounwind {
entry:
  %workers = load atomic i64, ptr @workers monotonic, align 8
  %has_surplus = icmp sge i64 %workers, %threads
  br i1 %has_surplus, label %dismiss, label %done
dismiss:
  %kept = sub i64 %threads, 1
  store atomic i64 %kept, ptr @workers seq_cst, align 8
  call void @announce()
  br label %join
join:
  %number = phi i64 [%threads, %dismiss], [%next_number, %join]
  %handle = getelementptr ptr, ptr @handles, i64 %number
  %thread = load ptr, ptr %handle
  call i32 @pthread_join(ptr %thread, ptr null)
  %next_number = add i64 %number, 1
  %has_more = icmp slt i64 %number, %workers
  br i1 %has_more, label %join, label %done
done:
  ret void
}

define internal void @announce() nounwind {
  atomicrmw add ptr @epoch, i64 1 seq_cst
  %sleepers = load atomic i64, ptr @sleepers seq_cst, align 8
  %any_asleep = icmp ne i64 %sleepers, 0
  br i1 %any_asleep, label %wake, label %done
wake:
  ; Once the mutex has been free, every sleeper that missed the new epoch is waiting.
  call i32 @pthread_mutex_lock(ptr @mutex)
  call i32 @pthread_mutex_unlock(ptr @mutex)
  call i32 @pthread_cond_broadcast(ptr @wakeup)
  br label %done
done:
  ret void
}

define internal void @set_claims(ptr %counters, i64 %shares, i64 %claims) nounwind {
entry:
  br label %set
set:
  %share = phi i64 [0, %entry], [%next_share, %set]
  %counter = getelementptr %Counter, ptr %counters, i64 %share
  store atomic i64 %claims, ptr %counter monotonic, align 8
  %next_share = add i64 %share, 1
  %has_more = icmp slt i64 %next_share, %shares
  br i1 %has_more, label %set, label %done
done:
  ret void
}

define internal i1 @claim_items(%Job %job, ptr %counters, i64 %thread, ptr %listener) nounwind {
entry:
  %due = alloca i64
  store i64 0, ptr %due
  %record = extractvalue %Job %job, 0
  %words = extractvalue %Job %job, 1
  %phase = extractvalue %Job %job, 2
  %shares = call i64 @shares_of(%Job %job)
  %header = load %Header, ptr %record
  %items = extractvalue %Header %header, 1
  %grain = extractvalue %Header %header, 2
  %last_item = sub i64 %items, 1
  %last_claim = udiv i64 %last_item, %grain
  %claims = add i64 %last_claim, 1
  %scratch = call ptr @scratch(ptr %record, i64 %thread)
  %has_none = icmp eq ptr %scratch, null
  br i1 %has_none, label %done, label %visit
visit:
  %visits = phi i64 [0, %entry], [%next_visits, %leave]
  %turn = add i64 %thread, %visits
  %share = urem i64 %turn, %shares
  %counter = getelementptr %Counter, ptr %counters, i64 %share
  %before = mul i64 %claims, %share
  %through = add i64 %before, %claims
  %first = udiv i64 %before, %shares
  %stop_at = udiv i64 %through, %shares
  br label %claim
claim:
  %taken = atomicrmw add ptr %counter, i64 1 monotonic
  %number = add i64 %first, %taken
  %has_work = icmp slt i64 %number, %stop_at
  br i1 %has_work, label %run, label %leave
leave:
  %next_visits = add i64 %visits, 1
  %has_shares = icmp slt i64 %next_visits, %shares
  br i1 %has_shares, label %visit, label %done
run:
  %begin = mul i64 %number, %grain
  %reach = add i64 %begin, %grain
  %end = call i64 @llvm.smin(i64 %reach, i64 %items)
  call void @walk(ptr %record, ptr %words, ptr %scratch, i64 %begin, i64 %end, i64 %phase)
  %is_deaf = icmp eq ptr %listener, null
  br i1 %is_deaf, label %claim, label %listen
listen:
  %is_quiet = call i1 @listen(ptr %listener, ptr %due)
  br i1 %is_quiet, label %claim, label %stop
stop:
  call void @set_claims(ptr %counters, i64 %shares, i64 %claims)
  ret i1 false
done:
  ret i1 true
}

define internal ptr @work(ptr %argument) nounwind {
entry:
  %number = ptrtoint ptr %argument to i64
  br label %review
review:
  %seen = load atomic i64, ptr @epoch seq_cst, align 8
  %workers = load atomic i64, ptr @workers seq_cst, align 8
  %is_surplus = icmp sgt i64 %number, %workers
  br i1 %is_surplus, label %exit, label %join
exit:
  ret ptr null
join:
  ; Counting in before looking means that an open job outlives the look.
  atomicrmw add ptr @joined, i64 1 seq_cst
  %open = load atomic i64, ptr @is_open seq_cst, align 8
  %is_open = icmp ne i64 %open, 0
  br i1 %is_open, label %look, label %leave
look:
  %job = load %Job, ptr @job
  %threads = extractvalue %Job %job, 3
  %is_wanted = icmp slt i64 %number, %threads
  br i1 %is_wanted, label %help, label %leave
help:
  call i1 @claim_items(%Job %job, ptr @claims, i64 %number, ptr null)
  br label %leave
leave:
  atomicrmw sub ptr @joined, i64 1 seq_cst
  call void @await_epoch_after(i64 %seen)
  br label %review
}

define internal void @await_epoch_after(i64 %seen) nounwind {
entry:
  br label %look
look:
  %spins = phi i64 [0, %entry], [%more_spins, %spin], [%more_spins, %give_way]
  %epoch = load atomic i64, ptr @epoch monotonic, align 8
  %is_new = icmp ne i64 %epoch, %seen
  br i1 %is_new, label %done, label %spin
spin:
  $relax
  %more_spins = add i64 %spins, 1
  %is_patient = icmp slt i64 %more_spins, $spin_limit
  br i1 %is_patient, label %look, label %give_way
give_way:
  call i32 @sched_yield()
  %stays_up = icmp slt i64 %more_spins, $wake_limit
  br i1 %stays_up, label %look, label %lie_down
lie_down:
  call i32 @pthread_mutex_lock(ptr @mutex)
  atomicrmw add ptr @sleepers, i64 1 seq_cst
  br label %look_again
look_again:
  %latest = load atomic i64, ptr @epoch seq_cst, align 8
  %has_changed = icmp ne i64 %latest, %seen
  br i1 %has_changed, label %get_up, label %sleep
sleep:
  call i32 @pthread_cond_wait(ptr @wakeup, ptr @mutex)
  br label %look_again
get_up:
  atomicrmw sub ptr @sleepers, i64 1 seq_cst
  call i32 @pthread_mutex_unlock(ptr @mutex)
  br label %done
done:
  ret void
}
