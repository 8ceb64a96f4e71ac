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
