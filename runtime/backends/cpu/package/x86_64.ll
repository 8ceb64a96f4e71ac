; LLVM has no intrinsic for cpuid, and assembles text only for the machine that it runs on.
; This is: push rbx; mov r8, rdx; mov eax, edi; mov ecx, esi; cpuid; mov [r8], rax;
; mov [r8+8], rbx; mov [r8+16], rcx; mov [r8+24], rdx; pop rbx; ret
define internal i64 @lf_cpuid.code(i64, i64, i64) naked noinline optnone nounwind
    prologue [27 x i8] c"\53\49\89\D0\89\F8\89\F1\0F\A2\49\89\00\49\89\58\08\49\89\48\10\49\89\50\18\5B\C3" {
  unreachable
}

; The optimiser would take a direct call for one that never returns.
@lf_cpuid.pointer = internal global ptr @lf_cpuid.code

define internal void @lf_cpuid(i64 %leaf, i64 %subleaf, i64 %registers) nounwind {
  %function = load volatile ptr, ptr @lf_cpuid.pointer
  call i64 %function(i64 %leaf, i64 %subleaf, i64 %registers)
  ret void
}

define internal i64 @lf_xgetbv() noinline nounwind "target-features"="+xsave" {
  %state = call i64 @llvm.x86.xgetbv(i32 0)
  ret i64 %state
}
