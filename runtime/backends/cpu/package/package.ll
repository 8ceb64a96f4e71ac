define ptr @${package}_error(i32 %code) nounwind {
  %word = sext i32 %code to i64
  %address = call i64 @lf_message(i64 %word)
  %text = inttoptr i64 %address to ptr
  ret ptr %text
}

define void @${package}_release() nounwind {
  call i64 @lf_release_all()
  ret void
}

; Inlining would let the optimiser move the function's arithmetic across the change of modes.
define internal i64 @lf_in_default_modes(ptr %run, i64 %options, i64 %arguments, i64 %wants_shapes) nounwind {
  %run.word = ptrtoint ptr %run to i64
  %modes = call i64 @lf_set_default_modes()
  %code = call i64 @lf_enter(i64 %run.word, i64 %options, i64 %arguments, i64 %wants_shapes) noinline
  call i64 @lf_restore_modes(i64 %modes)
  ret i64 %code
}
