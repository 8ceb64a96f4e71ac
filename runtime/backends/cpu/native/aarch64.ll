; The modes are FPCR, which starts as 0.

define internal i64 @read_modes() nounwind {
  %modes = call i64 @llvm.aarch64.get.fpcr()
  ret i64 %modes
}

define internal void @write_modes(i64 %modes) nounwind {
  call void @llvm.aarch64.set.fpcr(i64 %modes)
  ret void
}
