; The functions that Python calls. Through ctypes, a launch would cost more than most
; small kernels do. launcher.py fills in the placeholders.

@ndarray_type = external global i8
@float_type = external global i8
@none = external global i8

declare double @PyFloat_AsDouble(ptr)
declare i64 @PyLong_AsLongLong(ptr)
declare ptr @PyLong_FromVoidPtr(ptr)
declare ptr @PyBytes_AsString(ptr)
declare void @Py_IncRef(ptr)
declare ptr @PyEval_SaveThread()
declare void @PyEval_RestoreThread(ptr)

; address(array) -> int
define ptr @address(ptr %self, ptr %array) nounwind {
  %field = getelementptr i8, ptr %array, i64 $data_offset
  %data = load ptr, ptr %field
  %result = call ptr @PyLong_FromVoidPtr(ptr %data)
  ret ptr %result
}

; An array's address, a float's bits, or an int.
define internal i64 @as_word(ptr %object) nounwind {
  %type_field = getelementptr i8, ptr %object, i64 $type_offset
  %type = load ptr, ptr %type_field
  %is_array = icmp eq ptr %type, @ndarray_type
  br i1 %is_array, label %array, label %number
array:
  %data_field = getelementptr i8, ptr %object, i64 $data_offset
  %data = load i64, ptr %data_field
  ret i64 %data
number:
  %is_float = icmp eq ptr %type, @float_type
  br i1 %is_float, label %float, label %int
float:
  %value = call double @PyFloat_AsDouble(ptr %object)
  %bits = bitcast double %value to i64
  ret i64 %bits
int:
  %whole = call i64 @PyLong_AsLongLong(ptr %object)
  ret i64 %whole
}

; launch(record, *arguments) -> None
define ptr @launch(ptr %self, ptr %objects, i64 %count) nounwind {
entry:
  %words = alloca i64, i64 %count
  %record_object = load ptr, ptr %objects
  br label %convert
convert:
  %index = phi i64 [0, %entry], [%position, %convert]
  %position = add i64 %index, 1
  %object_field = getelementptr ptr, ptr %objects, i64 %position
  %object = load ptr, ptr %object_field
  %word = call i64 @as_word(ptr %object)
  %word_field = getelementptr i64, ptr %words, i64 %index
  store i64 %word, ptr %word_field
  %seen = add i64 %position, 1
  %has_more = icmp slt i64 %seen, %count
  br i1 %has_more, label %convert, label %done
done:
  call void @run(ptr %record_object, ptr %words)
  call void @Py_IncRef(ptr @none)
  ret ptr @none
}

define internal void @run(ptr %record_object, ptr %words) nounwind {
  %record = call ptr @PyBytes_AsString(ptr %record_object)
  %header = load %Header, ptr %record
  %items = extractvalue %Header %header, 1
  %grain = extractvalue %Header %header, 2
  %phases = extractvalue %Header %header, 3
  %is_small = icmp eq i64 %grain, $run_in_place
  br i1 %is_small, label %small, label %large
small:
  call void @walk(ptr %record, ptr %words, i64 0, i64 %items, i64 $all_phases)
  br label %done
large:
  %thread = call ptr @PyEval_SaveThread()
  %is_phased = icmp sgt i64 %phases, 1
  br label %run_phase
run_phase:
  %number = phi i64 [0, %large], [%next_number, %run_phase]
  %phase = select i1 %is_phased, i64 %number, i64 $all_phases
  call void @run_job(ptr %record, ptr %words, i64 %phase)
  %next_number = add i64 %number, 1
  %has_phases = icmp slt i64 %next_number, %phases
  br i1 %has_phases, label %run_phase, label %resume
resume:
  call void @PyEval_RestoreThread(ptr %thread)
  br label %done
done:
  ret void
}
