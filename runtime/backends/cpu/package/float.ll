define internal i64 @lf_float_$name(i64 %a, i64 %b) nounwind {
  %x = bitcast i64 %a to double
  %y = bitcast i64 %b to double
  %z = $operation
  %word = $conversion %z to i64
  ret i64 %word
}
