define i32 @$name($parameters) nounwind {
  %code = call i32 @${name}_with(ptr null, $parameters)
  ret i32 %code
}

define i32 @${name}_with(ptr %options, $parameters) nounwind {
$packing
  %code = call i32 @${name}_packed(ptr %options, ptr %arguments)
  ret i32 %code
}

define i32 @${name}_packed(ptr %options, ptr %arguments) noinline nounwind {
  %options.word = ptrtoint ptr %options to i64
  %arguments.word = ptrtoint ptr %arguments to i64
  %word = call i64 @lf_in_default_modes(ptr @lf_run_$name, i64 %options.word, i64 %arguments.word, i64 0)
  %code = trunc i64 %word to i32
  ret i32 %code
}

define i32 @${name}_shapes($parameters) nounwind {
$packing
  %arguments.word = ptrtoint ptr %arguments to i64
  %word = call i64 @lf_in_default_modes(ptr @lf_run_$name, i64 0, i64 %arguments.word, i64 1)
  %code = trunc i64 %word to i32
  ret i32 %code
}

define i32 @${name}_describe(i64 %index, i64 %name, i64 %tensor) nounwind {
  %word = call i64 @lf_describe_$name(i64 %index, i64 %name, i64 %tensor)
  %role = trunc i64 %word to i32
  ret i32 %role
}
