; The orders that touch objects and memory. Part of replay.ll; replay.py says what each takes.

declare ptr @PyByteArray_FromStringAndSize(ptr, i64)
declare ptr @PyByteArray_AsString(ptr)
declare ptr @PyFloat_FromDouble(double)
declare ptr @PyLong_FromLongLong(i64)
declare ptr @PyObject_Vectorcall(ptr, ptr, i64, ptr)
declare ptr @PyType_GenericAlloc(ptr, i64)
declare ptr @PyArray_NewFromDescr(ptr, ptr, i32, ptr, ptr, ptr, i32, ptr)
declare i32 @PyArray_SetBaseObject(ptr, ptr)

; Each function that gives an object gives null, with an exception set, if it fails.

; The axes are a dtype, a rank, sizes and strides. It takes over a reference to the base.
define internal ptr @array_over(ptr %axes, ptr %base, ptr %data, i32 %flags) nounwind {
  %dtype = load ptr, ptr %axes
  %rank = call i64 @word(ptr %axes, i64 1)
  %short_rank = trunc i64 %rank to i32
  %shape = getelementptr i64, ptr %axes, i64 2
  %strides = getelementptr i64, ptr %shape, i64 %rank
  call void @Py_IncRef(ptr %dtype)
  %array = call ptr @PyArray_NewFromDescr(ptr @ndarray_type, ptr %dtype, i32 %short_rank, ptr %shape, ptr %strides, ptr %data, i32 %flags, ptr null)
  %has_failed = icmp eq ptr %array, null
  br i1 %has_failed, label %fail, label %done
done:
  call i32 @PyArray_SetBaseObject(ptr %array, ptr %base)
  ret ptr %array
fail:
  call void @Py_DecRef(ptr %base)
  ret ptr null
}

define internal ptr @new_array(ptr %given) nounwind {
entry:
  %argument = alloca ptr
  %lend = load ptr, ptr %given
  %nbytes = call i64 @word(ptr %given, i64 1)
  %axes = getelementptr i64, ptr %given, i64 2
  %is_small = icmp slt i64 %nbytes, $pooled_bytes
  br i1 %is_small, label %small, label %large
small:
  %padded = add i64 %nbytes, $alignment
  %buffer = call ptr @PyByteArray_FromStringAndSize(ptr null, i64 %padded)
  %has_no_buffer = icmp eq ptr %buffer, null
  br i1 %has_no_buffer, label %fail, label %align
align:
  %first = call ptr @PyByteArray_AsString(ptr %buffer)
  %beyond = getelementptr i8, ptr %first, i64 $alignment
  %aligned = call ptr @llvm.ptrmask(ptr %beyond, i64 -$alignment)
  call void @count(i64 0, i64 1)
  call void @count(i64 1, i64 %nbytes)
  br label %wrap
large:
  %size = call ptr @PyLong_FromLongLong(i64 %nbytes)
  %has_no_size = icmp eq ptr %size, null
  br i1 %has_no_size, label %fail, label %borrow
borrow:
  store ptr %size, ptr %argument
  %lent = call ptr @PyObject_Vectorcall(ptr %lend, ptr %argument, i64 1, ptr null)
  call void @Py_DecRef(ptr %size)
  %has_no_block = icmp eq ptr %lent, null
  br i1 %has_no_block, label %fail, label %pooled
pooled:
  %start = call ptr @field(ptr %lent, i64 $data_offset)
  br label %wrap
wrap:
  %base = phi ptr [%buffer, %align], [%lent, %pooled]
  %data = phi ptr [%aligned, %align], [%start, %pooled]
  %array = call ptr @array_over(ptr %axes, ptr %base, ptr %data, i32 $writable)
  ret ptr %array
fail:
  ret ptr null
}

define internal ptr @new_view(ptr %given) nounwind {
  %base = load ptr, ptr %given
  %data = call ptr @field(ptr %given, i64 8)
  %flags = call i64 @word(ptr %given, i64 2)
  %short_flags = trunc i64 %flags to i32
  %axes = getelementptr i64, ptr %given, i64 3
  call void @Py_IncRef(ptr %base)
  %array = call ptr @array_over(ptr %axes, ptr %base, ptr %data, i32 %short_flags)
  ret ptr %array
}

define internal void @set_slot(ptr %object, i64 %offset, ptr %given, i64 %index) nounwind {
  %source = getelementptr ptr, ptr %given, i64 %index
  %value = load ptr, ptr %source
  call void @Py_IncRef(ptr %value)
  %place = getelementptr i8, ptr %object, i64 %offset
  store ptr %value, ptr %place
  ret void
}

define internal ptr @new_tensor(ptr %given) nounwind {
  %type = load ptr, ptr @tensor_type
  %tensor = call ptr @PyType_GenericAlloc(ptr %type, i64 0)
  %has_failed = icmp eq ptr %tensor, null
  br i1 %has_failed, label %done, label %fill
fill:
  call void @set_slot(ptr %tensor, i64 $tensor_memory, ptr %given, i64 0)
  call void @set_slot(ptr %tensor, i64 $tensor_layout, ptr %given, i64 1)
  call void @set_slot(ptr %tensor, i64 $tensor_offset, ptr %given, i64 2)
  call void @set_slot(ptr %tensor, i64 $tensor_capacity, ptr %given, i64 3)
  br label %done
done:
  ret ptr %tensor
}

; After a count come spans, each an address and the two ends from there. So many are written.
define internal i1 @any_overlap(ptr %given, i64 %count) nounwind {
entry:
  %written = load i64, ptr %given
  %first = getelementptr i64, ptr %given, i64 1
  %last_written = getelementptr [3 x i64], ptr %first, i64 %written
  %end = getelementptr i64, ptr %given, i64 %count
  br label %outer
outer:
  %a = phi ptr [%first, %entry], [%next_a, %inner]
  %next_a = getelementptr [3 x i64], ptr %a, i64 1
  %has_more = icmp ne ptr %a, %last_written
  br i1 %has_more, label %span, label %done
span:
  %a_span = load [3 x i64], ptr %a
  %a_start = extractvalue [3 x i64] %a_span, 0
  %a_down = extractvalue [3 x i64] %a_span, 1
  %a_up = extractvalue [3 x i64] %a_span, 2
  %a_low = add i64 %a_start, %a_down
  %a_high = add i64 %a_start, %a_up
  br label %inner
inner:
  %b = phi ptr [%next_a, %span], [%next_b, %compare]
  %has_others = icmp ne ptr %b, %end
  br i1 %has_others, label %compare, label %outer
compare:
  %b_span = load [3 x i64], ptr %b
  %b_start = extractvalue [3 x i64] %b_span, 0
  %b_down = extractvalue [3 x i64] %b_span, 1
  %b_up = extractvalue [3 x i64] %b_span, 2
  %b_low = add i64 %b_start, %b_down
  %b_high = add i64 %b_start, %b_up
  %low = call i64 @llvm.smax(i64 %a_low, i64 %b_low)
  %high = call i64 @llvm.smin(i64 %a_high, i64 %b_high)
  %next_b = getelementptr [3 x i64], ptr %b, i64 1
  %overlaps = icmp slt i64 %low, %high
  br i1 %overlaps, label %done, label %inner
done:
  ret i1 %has_more
}

; Gives what `obey` does.
define internal i64 @act(i64 %code, ptr %given, i64 %count, ptr %target) nounwind {
entry:
  %first = load ptr, ptr %given
  %others = getelementptr ptr, ptr %given, i64 1
  %other_count = sub i64 %count, 1
  switch i64 %code, label %address [
    i64 $code_MEMORY, label %memory
    i64 $code_APART, label %apart
    i64 $code_LAUNCH, label %launch
    i64 $code_DROP, label %drop
    i64 $code_GIVE, label %give
    i64 $code_CALL, label %call
    i64 $code_NEW, label %new
    i64 $code_VIEW, label %view
    i64 $code_TENSOR, label %tensor
    i64 $code_BOX, label %box
    i64 $code_HITS, label %hits
  ]
address:
  %word = call i64 @as_word(ptr %first)
  store i64 %word, ptr %target
  ret i64 0
memory:
  %held = call ptr @field(ptr %first, i64 $tensor_memory)
  call void @Py_IncRef(ptr %held)
  br label %made
apart:
  %overlaps = call i1 @any_overlap(ptr %given, i64 %count)
  %declines = zext i1 %overlaps to i64
  ret i64 %declines
launch:
  %record_words = load i64, ptr %given
  %arguments = getelementptr i64, ptr %others, i64 %record_words
  call void @count(i64 3, i64 1)
  %has_run = call i1 @run(ptr %others, ptr %arguments)
  %launched = select i1 %has_run, i64 0, i64 2
  ret i64 %launched
drop:
  store ptr null, ptr %target
  call void @Py_DecRef(ptr %first)
  ret i64 0
give:
  call void @Py_IncRef(ptr %first)
  br label %made
call:
  %returned = call ptr @PyObject_Vectorcall(ptr %first, ptr %others, i64 %other_count, ptr null)
  br label %made
new:
  %array = call ptr @new_array(ptr %given)
  br label %made
view:
  %shared = call ptr @new_view(ptr %given)
  br label %made
tensor:
  %wrapped = call ptr @new_tensor(ptr %given)
  br label %made
box:
  %number = load double, ptr %given
  %boxed = call ptr @PyFloat_FromDouble(double %number)
  br label %made
hits:
  %launches = load i64, ptr %given
  call void @count(i64 3, i64 %launches)
  ret i64 0
made:
  %object = phi ptr [%held, %memory], [%first, %give], [%returned, %call], [%array, %new], [%shared, %view], [%wrapped, %tensor], [%boxed, %box]
  store ptr %object, ptr %target
  %has_failed = icmp eq ptr %object, null
  %status = select i1 %has_failed, i64 2, i64 0
  ret i64 %status
}
