declare i32 @sched_getaffinity(i32, i64, ptr)
declare i32 @madvise(i64, i64, i32)

define internal i64 @lf_count_cores() nounwind {
  %mask = alloca i1024
  store i1024 0, ptr %mask
  %error = call i32 @sched_getaffinity(i32 0, i64 128, ptr %mask)
  %allowed = load i1024, ptr %mask
  %wide_count = call i1024 @llvm.ctpop(i1024 %allowed)
  %count = trunc i1024 %wide_count to i64
  %online = call i64 @sysconf(i32 84)  ; _SC_NPROCESSORS_ONLN
  %is_known = icmp eq i32 %error, 0
  %cores = select i1 %is_known, i64 %count, i64 %online
  ret i64 %cores
}

define internal i64 @lf_cache_size() nounwind {
  %nbytes = call i64 @sysconf(i32 194)  ; _SC_LEVEL3_CACHE_SIZE
  ret i64 %nbytes
}

define internal i64 @lf_ask_for_huge_pages(i64 %address, i64 %nbytes) nounwind {
  call i32 @madvise(i64 %address, i64 %nbytes, i32 14)  ; MADV_HUGEPAGE
  ret i64 0
}
