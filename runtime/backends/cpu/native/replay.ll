; Repeats a call, with no Python in between. replay.py describes a recipe, and fills
; in the placeholders.

@tensor_type = global ptr null
@python_true = external global i8
@counters = external global [4 x i64]  ; allocations, bytes, compiles, hits

declare i64 @PyTuple_Size(ptr)
declare ptr @PyTuple_GetItem(ptr, i64)
declare i32 @PyTuple_SetItem(ptr, i64, ptr)
declare ptr @PyTuple_New(i64)
declare ptr @PyDict_GetItem(ptr, ptr)
declare ptr @PyBytes_FromStringAndSize(ptr, i64)
declare ptr @PyByteArray_FromStringAndSize(ptr, i64)
declare ptr @PyByteArray_AsString(ptr)
declare ptr @PyObject_CallNoArgs(ptr)
declare ptr @PyType_GenericAlloc(ptr, i64)
declare ptr @PyArray_NewFromDescr(ptr, ptr, i32, ptr, ptr, ptr, i32, ptr)
declare i32 @PyArray_SetBaseObject(ptr, ptr)
declare void @Py_DecRef(ptr)

define internal ptr @field(ptr %object, i64 %offset) nounwind {
  %place = getelementptr i8, ptr %object, i64 %offset
  %value = load ptr, ptr %place
  ret ptr %value
}

define internal ptr @at(ptr %objects, ptr %number) nounwind {
  %index = load i64, ptr %number
  %place = getelementptr ptr, ptr %objects, i64 %index
  %object = load ptr, ptr %place
  ret ptr %object
}

define internal void @count(i64 %counter, i64 %amount) nounwind {
  %place = getelementptr i64, ptr @counters, i64 %counter
  %old = load i64, ptr %place
  %new = add i64 %old, %amount
  store i64 %new, ptr %place
  ret void
}

define internal i1 @is_tensor(ptr %object) nounwind {
  %type = call ptr @field(ptr %object, i64 $type_offset)
  %tensor_type = load ptr, ptr @tensor_type
  %is_tensor = icmp eq ptr %type, %tensor_type
  ret i1 %is_tensor
}

define internal i64 @word_of(ptr %objects, ptr %number) nounwind {
  %object = call ptr @at(ptr %objects, ptr %number)
  %is_tensor = call i1 @is_tensor(ptr %object)
  br i1 %is_tensor, label %tensor, label %other
tensor:
  %memory = call ptr @field(ptr %object, i64 $tensor_memory)
  %offset_object = call ptr @field(ptr %object, i64 $tensor_offset)
  %base = call i64 @as_word(ptr %memory)
  %offset = call i64 @PyLong_AsLongLong(ptr %offset_object)
  %address = add i64 %base, %offset
  ret i64 %address
other:
  %word = call i64 @as_word(ptr %object)
  ret i64 %word
}

; A hazard is two objects, and the distances between which they would overlap.
define internal i1 @any_overlap(ptr %objects, i64 %count, ptr %hazards) nounwind {
entry:
  br label %test
test:
  %index = phi i64 [0, %entry], [%next_index, %hazard]
  %has_more = icmp slt i64 %index, %count
  br i1 %has_more, label %hazard, label %done
hazard:
  %first = getelementptr [4 x i64], ptr %hazards, i64 %index
  %second = getelementptr i64, ptr %first, i64 1
  %numbers = load [4 x i64], ptr %first
  %low = extractvalue [4 x i64] %numbers, 2
  %high = extractvalue [4 x i64] %numbers, 3
  %from = call i64 @word_of(ptr %objects, ptr %first)
  %to = call i64 @word_of(ptr %objects, ptr %second)
  %distance = sub i64 %to, %from
  %is_above = icmp sgt i64 %distance, %low
  %is_below = icmp slt i64 %distance, %high
  %overlaps = and i1 %is_above, %is_below
  %next_index = add i64 %index, 1
  br i1 %overlaps, label %done, label %test
done:
  ret i1 %has_more
}

define internal i1 @launch_on(ptr %record, ptr %objects, i64 %count, ptr %numbers) nounwind {
entry:
  %words = alloca i64, i64 %count
  br label %convert
convert:
  %index = phi i64 [0, %entry], [%next_index, %convert]
  %number = getelementptr i64, ptr %numbers, i64 %index
  %word = call i64 @word_of(ptr %objects, ptr %number)
  %place = getelementptr i64, ptr %words, i64 %index
  store i64 %word, ptr %place
  %next_index = add i64 %index, 1
  %has_more = icmp slt i64 %next_index, %count
  br i1 %has_more, label %convert, label %done
done:
  call void @count(i64 3, i64 1)
  %has_run = call i1 @run(ptr %record, ptr %words)
  ret i1 %has_run
}

; The numbers give each launch's count of objects, and then those. Gives their end,
; or null if a launch fails.
define internal ptr @launch_all(ptr %records, ptr %objects, ptr %first_number) nounwind {
entry:
  %launches = call i64 @PyTuple_Size(ptr %records)
  br label %test
test:
  %index = phi i64 [0, %entry], [%next_index, %launch]
  %number = phi ptr [%first_number, %entry], [%next_number, %launch]
  %has_more = icmp slt i64 %index, %launches
  br i1 %has_more, label %launch, label %done
launch:
  %record = call ptr @PyTuple_GetItem(ptr %records, i64 %index)
  %count = load i64, ptr %number
  %words = getelementptr i64, ptr %number, i64 1
  %has_run = call i1 @launch_on(ptr %record, ptr %objects, i64 %count, ptr %words)
  %next_number = getelementptr i64, ptr %words, i64 %count
  %next_index = add i64 %index, 1
  br i1 %has_run, label %test, label %fail
fail:
  ret ptr null
done:
  ret ptr %number
}

; Copies a tuple's items, and gives the end of the copy.
define internal ptr @unpack(ptr %start, ptr %tuple) nounwind {
entry:
  %count = call i64 @PyTuple_Size(ptr %tuple)
  br label %test
test:
  %index = phi i64 [0, %entry], [%next_index, %item]
  %end = phi ptr [%start, %entry], [%next_end, %item]
  %has_more = icmp slt i64 %index, %count
  br i1 %has_more, label %item, label %done
item:
  %object = call ptr @PyTuple_GetItem(ptr %tuple, i64 %index)
  %next_end = call ptr @put(ptr %end, ptr %object)
  %next_index = add i64 %index, 1
  br label %test
done:
  ret ptr %end
}

; Gives `miss` if the arguments overlap.
define internal ptr @follow(ptr %recipe, ptr %arguments, i64 %count, ptr %miss) nounwind {
entry:
  %objects = alloca [$max_objects x ptr]
  %argument_bytes = mul i64 %count, 8
  call void @llvm.memcpy(ptr %objects, ptr %arguments, i64 %argument_bytes, i1 false)
  %first_constant = getelementptr ptr, ptr %objects, i64 %count
  %constants = call ptr @PyTuple_GetItem(ptr %recipe, i64 2)
  %first_output = call ptr @unpack(ptr %first_constant, ptr %constants)
  %outputs = call ptr @PyTuple_GetItem(ptr %recipe, i64 3)
  %last_output = call ptr @unpack(ptr %first_output, ptr %outputs)

  %numbers_object = call ptr @PyTuple_GetItem(ptr %recipe, i64 1)
  %numbers = call ptr @PyBytes_AsString(ptr %numbers_object)
  %hazard_count = load i64, ptr %numbers
  %result_count = call i64 @word(ptr %numbers, i64 1)
  %hazards = getelementptr i64, ptr %numbers, i64 2
  %words = getelementptr [4 x i64], ptr %hazards, i64 %hazard_count
  %overlaps = call i1 @any_overlap(ptr %objects, i64 %hazard_count, ptr %hazards)
  br i1 %overlaps, label %decline, label %test
decline:
  call void @Py_IncRef(ptr %miss)
  ret ptr %miss
test:
  %place = phi ptr [%first_output, %entry], [%next_place, %allocate]
  %has_more = icmp ne ptr %place, %last_output
  br i1 %has_more, label %allocate, label %launch
allocate:
  %description = load ptr, ptr %place
  %output = call ptr @new_output(ptr %description, ptr %objects)
  %next_place = call ptr @put(ptr %place, ptr %output)
  %has_failed = icmp eq ptr %output, null
  br i1 %has_failed, label %release, label %test
launch:
  %records = call ptr @PyTuple_GetItem(ptr %recipe, i64 0)
  %results = call ptr @launch_all(ptr %records, ptr %objects, ptr %words)
  %has_stopped = icmp eq ptr %results, null
  br i1 %has_stopped, label %release, label %give
give:
  %made = call ptr @result(ptr %objects, i64 %result_count, ptr %results)
  br label %release
release:
  %result = phi ptr [null, %allocate], [null, %launch], [%made, %give], [%result, %drop]
  %end = phi ptr [%place, %allocate], [%place, %launch], [%place, %give], [%previous, %drop]
  %is_empty = icmp eq ptr %end, %first_output
  br i1 %is_empty, label %done, label %drop
drop:
  %previous = getelementptr ptr, ptr %end, i64 -1
  %held = load ptr, ptr %previous
  call void @Py_DecRef(ptr %held)
  br label %release
done:
  ret ptr %result
}

; replay(recipes, floats_matter, *arguments) -> the result, or else their fingerprint
define ptr @replay(ptr %self, ptr %given, i64 %given_count) nounwind {
  %recipes = load ptr, ptr %given
  %choice = call ptr @field(ptr %given, i64 8)
  %floats_matter = icmp eq ptr %choice, @python_true
  %arguments = getelementptr ptr, ptr %given, i64 2
  %count = sub i64 %given_count, 2
  %fingerprint = call ptr @fingerprint(ptr %arguments, i64 %count, i1 %floats_matter)
  %has_failed = icmp eq ptr %fingerprint, null
  br i1 %has_failed, label %miss, label %look
look:
  %recipe = call ptr @PyDict_GetItem(ptr %recipes, ptr %fingerprint)
  %is_unknown = icmp eq ptr %recipe, null
  br i1 %is_unknown, label %miss, label %hit
miss:
  ret ptr %fingerprint
hit:
  ; Another thread may forget the recipe while its kernel runs.
  call void @Py_IncRef(ptr %recipe)
  %result = call ptr @follow(ptr %recipe, ptr %arguments, i64 %count, ptr %fingerprint)
  call void @Py_DecRef(ptr %recipe)
  call void @Py_DecRef(ptr %fingerprint)
  ret ptr %result
}
