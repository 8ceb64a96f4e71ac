; Makes a call's results. Part of replay.ll.
; Each of these gives null, with an exception set, if it fails.

; It takes over a reference to the base, which owns the data.
define internal ptr @array_over(ptr %output, ptr %base, ptr %data, i32 %flags) nounwind {
  %dtype = call ptr @PyTuple_GetItem(ptr %output, i64 1)
  %axes_object = call ptr @PyTuple_GetItem(ptr %output, i64 2)
  %axes = call ptr @PyBytes_AsString(ptr %axes_object)
  %rank = load i32, ptr %axes
  %shape = getelementptr i64, ptr %axes, i64 1
  %strides = getelementptr i64, ptr %shape, i32 %rank
  call void @Py_IncRef(ptr %dtype)
  %array = call ptr @PyArray_NewFromDescr(ptr @ndarray_type, ptr %dtype, i32 %rank, ptr %shape, ptr %strides, ptr %data, i32 %flags, ptr null)
  %has_failed = icmp eq ptr %array, null
  br i1 %has_failed, label %fail, label %done
done:
  call i32 @PyArray_SetBaseObject(ptr %array, ptr %base)
  ret ptr %array
fail:
  call void @Py_DecRef(ptr %base)
  ret ptr null
}

define internal ptr @small_array(ptr %output, ptr %nbytes_object) nounwind {
  %nbytes = call i64 @PyLong_AsLongLong(ptr %nbytes_object)
  %padded = add i64 %nbytes, $alignment
  %buffer = call ptr @PyByteArray_FromStringAndSize(ptr null, i64 %padded)
  %has_failed = icmp eq ptr %buffer, null
  br i1 %has_failed, label %fail, label %wrap
wrap:
  %first = call ptr @PyByteArray_AsString(ptr %buffer)
  %beyond = getelementptr i8, ptr %first, i64 $alignment
  %data = call ptr @llvm.ptrmask(ptr %beyond, i64 -$alignment)
  call void @count(i64 0, i64 1)
  call void @count(i64 1, i64 %nbytes)
  %array = call ptr @array_over(ptr %output, ptr %buffer, ptr %data, i32 $writable)
  ret ptr %array
fail:
  ret ptr null
}

; The source holds the number of an earlier object, and an offset into that.
define internal ptr @view(ptr %output, ptr %source, ptr %objects) nounwind {
entry:
  %number = call ptr @PyBytes_AsString(ptr %source)
  %offset = call i64 @word(ptr %number, i64 1)
  %start = call i64 @word_of(ptr %objects, ptr %number)
  %address = add i64 %start, %offset
  %data = inttoptr i64 %address to ptr
  %object = call ptr @at(ptr %objects, ptr %number)
  %is_tensor = call i1 @is_tensor(ptr %object)
  br i1 %is_tensor, label %tensor, label %wrap
tensor:
  %memory = call ptr @field(ptr %object, i64 $tensor_memory)
  br label %wrap
wrap:
  %base = phi ptr [%object, %entry], [%memory, %tensor]
  %flags = call i32 @writable_flag(ptr %base)
  call void @Py_IncRef(ptr %base)
  %array = call ptr @array_over(ptr %output, ptr %base, ptr %data, i32 %flags)
  ret ptr %array
}

define internal void @set_slot(ptr %object, i64 %offset, ptr %output, i64 %item) nounwind {
  %value = call ptr @PyTuple_GetItem(ptr %output, i64 %item)
  call void @Py_IncRef(ptr %value)
  %place = getelementptr i8, ptr %object, i64 %offset
  store ptr %value, ptr %place
  ret void
}

define internal ptr @new_output(ptr %output, ptr %objects) nounwind {
  %source = call ptr @PyTuple_GetItem(ptr %output, i64 0)
  %nbytes = call ptr @PyTuple_GetItem(ptr %output, i64 3)
  %is_view = icmp eq ptr %nbytes, @none
  br i1 %is_view, label %view, label %buffer
view:
  %shared = call ptr @view(ptr %output, ptr %source, ptr %objects)
  br label %made
buffer:
  %is_small = icmp eq ptr %source, @none
  br i1 %is_small, label %small, label %pooled
small:
  %own = call ptr @small_array(ptr %output, ptr %nbytes)
  br label %made
pooled:
  %lent = call ptr @PyObject_CallNoArgs(ptr %source)
  br label %made
made:
  %array = phi ptr [%shared, %view], [%own, %small], [%lent, %pooled]
  %layout = call ptr @PyTuple_GetItem(ptr %output, i64 4)
  %is_plain = icmp eq ptr %layout, @none
  %has_failed = icmp eq ptr %array, null
  %is_done = or i1 %is_plain, %has_failed
  br i1 %is_done, label %plain, label %wrap
plain:
  ret ptr %array
wrap:
  %tensor_type = load ptr, ptr @tensor_type
  %tensor = call ptr @PyType_GenericAlloc(ptr %tensor_type, i64 0)
  %has_no_tensor = icmp eq ptr %tensor, null
  br i1 %has_no_tensor, label %fail, label %fill
fill:
  %memory = getelementptr i8, ptr %tensor, i64 $tensor_memory
  store ptr %array, ptr %memory
  call void @set_slot(ptr %tensor, i64 $tensor_capacity, ptr %output, i64 3)
  call void @set_slot(ptr %tensor, i64 $tensor_layout, ptr %output, i64 4)
  call void @set_slot(ptr %tensor, i64 $tensor_offset, ptr %output, i64 5)
  ret ptr %tensor
fail:
  call void @Py_DecRef(ptr %array)
  ret ptr null
}

; One of the objects, or for a count that is not negative, a tuple of so many.
define internal ptr @result(ptr %objects, i64 %count, ptr %numbers) nounwind {
entry:
  %is_single = icmp slt i64 %count, 0
  br i1 %is_single, label %single, label %several
single:
  %object = call ptr @at(ptr %objects, ptr %numbers)
  call void @Py_IncRef(ptr %object)
  ret ptr %object
several:
  %tuple = call ptr @PyTuple_New(i64 %count)
  %has_failed = icmp eq ptr %tuple, null
  br i1 %has_failed, label %done, label %test
test:
  %index = phi i64 [0, %several], [%next_index, %item]
  %has_more = icmp slt i64 %index, %count
  br i1 %has_more, label %item, label %done
item:
  %number = getelementptr i64, ptr %numbers, i64 %index
  %each = call ptr @result(ptr %objects, i64 -1, ptr %number)
  call i32 @PyTuple_SetItem(ptr %tuple, i64 %index, ptr %each)
  %next_index = add i64 %index, 1
  br label %test
done:
  ret ptr %tuple
}
