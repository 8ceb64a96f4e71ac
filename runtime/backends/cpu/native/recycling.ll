; An allocator for NumPy's own arrays, which keeps large blocks for the next array of their size.
; It wraps NumPy's usual one. A block that it has to ask for displaces as many idle bytes, so
; that keeping them adds little to a program's peak.
;
; No more bytes are idle than recent calls needed at once. Results that outlive their call count
; towards a later call's needs only if they reused memory, or would have but for that bound. So a
; loop that holds several results keeps all their blocks, and a list that is freed once does not.

%Allocator = type { ptr, ptr, ptr, ptr, ptr }  ; context, malloc, calloc, realloc, free
%Block = type { ptr, i64 }

@usual = global %Allocator zeroinitializer
@idle_bytes = global i64 0
@idle_limit = global i64 0
@idle_count = internal global i64 0
@idle = internal global [$max_idle x %Block] zeroinitializer  ; the oldest first
@is_recycling = internal global i64 0

@in_use = internal global i64 0
@fresh = internal global i64 0  ; what this call asked for that no idle block could have served
@refused = internal global i64 0  ; what the bound has freed, and no request has missed yet
@need = internal global i64 0  ; the most in use in this period
@earlier_need = internal global i64 0  ; and in the one before
@calls = internal global i64 0  ; in this period

; Adds to a count, which stops at zero.
define internal i64 @adjust(ptr %count, i64 %change) nounwind {
  %old = load i64, ptr %count
  %sum = add i64 %old, %change
  %new = call i64 @llvm.smax(i64 %sum, i64 0)
  store i64 %new, ptr %count
  ret i64 %new
}

define internal i64 @idle_bound() nounwind {
  %need = load i64, ptr @need
  %earlier = load i64, ptr @earlier_need
  %limit = load i64, ptr @idle_limit
  %recent = call i64 @llvm.smax(i64 %need, i64 %earlier)
  %bound = call i64 @llvm.smin(i64 %recent, i64 %limit)
  ret i64 %bound
}

; A thread that finds another here goes straight to the usual allocator.
define internal i1 @enter(i64 %size) nounwind {
entry:
  %is_large = icmp uge i64 %size, $recycled_bytes
  br i1 %is_large, label %try, label %no
try:
  %was_taken = atomicrmw xchg ptr @is_recycling, i64 1 acquire
  %is_ours = icmp eq i64 %was_taken, 0
  ret i1 %is_ours
no:
  ret i1 false
}

define internal void @leave() nounwind {
  store atomic i64 0, ptr @is_recycling release, align 8
  ret void
}

define internal %Block @take_idle(i64 %index) nounwind {
  %place = getelementptr %Block, ptr @idle, i64 %index
  %following = getelementptr %Block, ptr %place, i64 1
  %block = load %Block, ptr %place
  %count = load i64, ptr @idle_count
  %fewer = sub i64 %count, 1
  %after = sub i64 %fewer, %index
  %bytes = mul i64 %after, 16
  call void @llvm.memmove(ptr %place, ptr %following, i64 %bytes, i1 false)
  store i64 %fewer, ptr @idle_count
  %size = extractvalue %Block %block, 1
  %total = load i64, ptr @idle_bytes
  %less = sub i64 %total, %size
  store i64 %less, ptr @idle_bytes
  ret %Block %block
}

define internal void @give_up(ptr %data, i64 %size) nounwind {
  %usual = load %Allocator, ptr @usual
  %context = extractvalue %Allocator %usual, 0
  %free = extractvalue %Allocator %usual, 4
  call void %free(ptr %context, ptr %data, i64 %size)
  ret void
}

; Frees the oldest blocks until no more than so many bytes are idle, and one more would fit.
define internal void @shrink_to(i64 %bytes) nounwind {
entry:
  br label %test
test:
  %count = load i64, ptr @idle_count
  %total = load i64, ptr @idle_bytes
  %is_full = icmp eq i64 %count, $max_idle
  %allowed = call i64 @llvm.smax(i64 %bytes, i64 0)
  %is_over = icmp sgt i64 %total, %allowed
  %must_free = or i1 %is_full, %is_over
  br i1 %must_free, label %free, label %done
free:
  %block = call %Block @take_idle(i64 0)
  %data = extractvalue %Block %block, 0
  %size = extractvalue %Block %block, 1
  call void @give_up(ptr %data, i64 %size)
  br label %test
done:
  ret void
}

define void @forget_idle() nounwind {
entry:
  %is_ours = call i1 @enter(i64 $recycled_bytes)
  br i1 %is_ours, label %free, label %done
free:
  call void @shrink_to(i64 0)
  store i64 0, ptr @in_use
  store i64 0, ptr @refused
  store i64 0, ptr @need
  store i64 0, ptr @earlier_need
  call void @leave()
  br label %done
done:
  ret void
}

define void @begin_call(i64 %period) nounwind {
entry:
  %is_ours = call i1 @enter(i64 $recycled_bytes)
  br i1 %is_ours, label %count, label %done
count:
  %fresh = load i64, ptr @fresh
  %discount = sub i64 0, %fresh
  call i64 @adjust(ptr @in_use, i64 %discount)
  store i64 0, ptr @fresh
  %calls = call i64 @adjust(ptr @calls, i64 1)
  %is_over = icmp sgt i64 %calls, %period
  br i1 %is_over, label %forget, label %leave
forget:
  %need = load i64, ptr @need
  store i64 %need, ptr @earlier_need
  store i64 0, ptr @need
  store i64 0, ptr @refused
  store i64 1, ptr @calls
  call void @shrink_to(i64 %need)
  br label %leave
leave:
  call void @leave()
  br label %done
done:
  ret void
}

define ptr @recycled_malloc(ptr %context, i64 %size) nounwind {
entry:
  %is_ours = call i1 @enter(i64 %size)
  br i1 %is_ours, label %start, label %ask
start:
  %in_use = call i64 @adjust(ptr @in_use, i64 %size)
  %need = load i64, ptr @need
  %most = call i64 @llvm.smax(i64 %need, i64 %in_use)
  store i64 %most, ptr @need
  %count = load i64, ptr @idle_count
  br label %test
test:
  %left = phi i64 [%count, %start], [%index, %look]
  %has_more = icmp sgt i64 %left, 0
  br i1 %has_more, label %look, label %displace
look:
  %index = sub i64 %left, 1
  %place = getelementptr %Block, ptr @idle, i64 %index, i32 1
  %its_size = load i64, ptr %place
  %fits = icmp eq i64 %its_size, %size
  br i1 %fits, label %reuse, label %test
reuse:
  %block = call %Block @take_idle(i64 %index)
  call void @leave()
  %data = extractvalue %Block %block, 0
  ret ptr %data
displace:
  %refused = load i64, ptr @refused
  %unmet = sub i64 %size, %refused
  %fresh = call i64 @llvm.smax(i64 %unmet, i64 0)
  call i64 @adjust(ptr @fresh, i64 %fresh)
  %missed = sub i64 0, %size
  call i64 @adjust(ptr @refused, i64 %missed)
  %total = load i64, ptr @idle_bytes
  %less = sub i64 %total, %size
  call void @shrink_to(i64 %less)
  call void @leave()
  br label %ask
ask:
  %malloc = call ptr @field(ptr @usual, i64 8)
  %made = call ptr %malloc(ptr %context, i64 %size)
  ret ptr %made
}

define void @recycled_free(ptr %context, ptr %data, i64 %size) nounwind {
entry:
  %is_ours = call i1 @enter(i64 %size)
  br i1 %is_ours, label %measure, label %free
measure:
  %returned = sub i64 0, %size
  call i64 @adjust(ptr @in_use, i64 %returned)
  %bound = call i64 @idle_bound()
  %room = sub i64 %bound, %size
  %fits = icmp sge i64 %room, 0
  br i1 %fits, label %keep, label %refuse
refuse:
  call void @leave()
  br label %free
keep:
  %before = load i64, ptr @idle_bytes
  call void @shrink_to(i64 %room)
  %count = load i64, ptr @idle_count
  %place = getelementptr %Block, ptr @idle, i64 %count
  %block.0 = insertvalue %Block poison, ptr %data, 0
  %block = insertvalue %Block %block.0, i64 %size, 1
  store %Block %block, ptr %place
  %more = add i64 %count, 1
  store i64 %more, ptr @idle_count
  %total = load i64, ptr @idle_bytes
  %evicted = sub i64 %before, %total
  call i64 @adjust(ptr @refused, i64 %evicted)
  %sum = add i64 %total, %size
  store i64 %sum, ptr @idle_bytes
  call void @leave()
  ret void
free:
  call void @give_up(ptr %data, i64 %size)
  ret void
}
