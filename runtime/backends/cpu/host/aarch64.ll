; What processor.py declares. The modes are FPCR, which starts as 0.

define internal i64 @lf_read_modes() alwaysinline nounwind {
  %modes = call i64 @llvm.aarch64.get.fpcr()
  ret i64 %modes
}

define internal void @lf_write_modes(i64 %modes) nounwind {
  call void @llvm.aarch64.set.fpcr(i64 %modes)
  ret void
}

define internal void @lf_relax() alwaysinline nounwind {
  call void @llvm.aarch64.isb(i32 15)
  ret void
}

define internal void @lf_store_fence() alwaysinline nounwind {
  ret void
}
