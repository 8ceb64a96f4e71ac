define internal i64 @lf_best_flavour(i64 %max_bits) nounwind {
  ret i64 0
}
