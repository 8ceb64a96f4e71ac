; What processor.py declares. The modes are those bits of MXCSR that differ from its default,
; less its six exception flags.

define internal i64 @lf_read_modes() alwaysinline nounwind {
  %place = alloca i32
  call void @llvm.x86.sse.stmxcsr(ptr %place)
  %register = load i32, ptr %place
  %changes = xor i32 %register, u0x1F80
  %controls = and i32 %changes, -64
  %modes = zext i32 %controls to i64
  ret i64 %modes
}

define internal void @lf_write_modes(i64 %modes) nounwind {
  %place = alloca i32
  call void @llvm.x86.sse.stmxcsr(ptr %place)
  %old = load i32, ptr %place
  %flags = and i32 %old, 63
  %changes = trunc i64 %modes to i32
  %controls = xor i32 %changes, u0x1F80
  %new = or i32 %controls, %flags
  store i32 %new, ptr %place
  call void @llvm.x86.sse.ldmxcsr(ptr %place)
  ret void
}

define internal void @lf_relax() alwaysinline nounwind {
  call void @llvm.x86.sse2.pause()
  ret void
}

define internal void @lf_store_fence() alwaysinline nounwind {
  call void @llvm.x86.sse.sfence()
  ret void
}
