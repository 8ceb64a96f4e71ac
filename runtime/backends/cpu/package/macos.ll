define internal i64 @lf_count_cores() nounwind {
  %cores = call i64 @sysconf(i32 58)  ; _SC_NPROCESSORS_ONLN
  ret i64 %cores
}

define internal i64 @lf_cache_size() nounwind {
  ret i64 0
}

define internal i64 @lf_ask_for_huge_pages(i64 %address, i64 %nbytes) nounwind {
  ret i64 0
}
