declare i64 @getauxval(i64)

; AT_HWCAP's bit for the dot product.
define internal i64 @lf_best_flavour(i64 %max_bits) nounwind {
  %capabilities = call i64 @getauxval(i64 16)
  %shifted = lshr i64 %capabilities, 20
  %flavour = and i64 %shifted, 1
  ret i64 %flavour
}
