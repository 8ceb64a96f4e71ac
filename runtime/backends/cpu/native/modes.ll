; A thread's floating-point modes, such as its rounding and whether it flushes subnormals. Any
; library may change them, and a new thread inherits them. Reading them is cheap, and writing
; them is not. x86_64.ll and aarch64.ll do both, with 0 for the default.

; Gives the modes that it found.
define internal i64 @set_default_modes() nounwind {
  %modes = call i64 @read_modes()
  %is_default = icmp eq i64 %modes, 0
  br i1 %is_default, label %done, label %write
write:
  store atomic i64 1, ptr @modes_have_differed monotonic, align 8
  call void @write_modes(i64 0)
  br label %done
done:
  ret i64 %modes
}

define internal void @restore_modes(i64 %modes) nounwind {
  %is_default = icmp eq i64 %modes, 0
  br i1 %is_default, label %done, label %write
write:
  call void @write_modes(i64 %modes)
  br label %done
done:
  ret void
}
