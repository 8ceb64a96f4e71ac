; The fingerprint of a call's arguments, as bytes. Part of replay.ll.

define internal i32 @writable_flag(ptr %array) nounwind {
  %place = getelementptr i8, ptr %array, i64 $flags_offset
  %flags = load i32, ptr %place
  %writable = and i32 %flags, $writable
  ret i32 %writable
}

; Each of these writes at `end`, and gives the new end.
define internal ptr @put(ptr %end, ptr %word) nounwind {
  store ptr %word, ptr %end
  %next = getelementptr i8, ptr %end, i64 8
  ret ptr %next
}

define internal ptr @put_flags(ptr %end, ptr %array) nounwind {
  %writable = call i32 @writable_flag(ptr %array)
  %word = inttoptr i32 %writable to ptr
  %next = call ptr @put(ptr %end, ptr %word)
  ret ptr %next
}

define internal ptr @put_array(ptr %start, ptr %array) nounwind {
entry:
  %rank_place = getelementptr i8, ptr %array, i64 $rank_offset
  %rank = load i32, ptr %rank_place
  %rank_word = inttoptr i32 %rank to ptr
  %dtype = call ptr @field(ptr %array, i64 $dtype_offset)
  %shape = call ptr @field(ptr %array, i64 $shape_offset)
  %strides = call ptr @field(ptr %array, i64 $strides_offset)
  %end.1 = call ptr @put(ptr %start, ptr %rank_word)
  %end.2 = call ptr @put(ptr %end.1, ptr %dtype)
  %end.3 = call ptr @put_flags(ptr %end.2, ptr %array)
  %bytes = mul i32 %rank, 8
  %last = sext i32 %bytes to i64
  br label %test
test:
  %offset = phi i64 [0, %entry], [%next_offset, %axis]
  %end = phi ptr [%end.3, %entry], [%end.5, %axis]
  %has_more = icmp slt i64 %offset, %last
  br i1 %has_more, label %axis, label %done
axis:
  %size = call ptr @field(ptr %shape, i64 %offset)
  %stride = call ptr @field(ptr %strides, i64 %offset)
  %end.4 = call ptr @put(ptr %end, ptr %size)
  %end.5 = call ptr @put(ptr %end.4, ptr %stride)
  %next_offset = add i64 %offset, 8
  br label %test
done:
  ret ptr %end
}

; Null for a tensor that is not in host memory.
define internal ptr @put_argument(ptr %start, ptr %object, i1 %floats_matter) nounwind {
  %type = call ptr @field(ptr %object, i64 $type_offset)
  %end = call ptr @put(ptr %start, ptr %type)
  %is_array = icmp eq ptr %type, @ndarray_type
  br i1 %is_array, label %array, label %not_array
array:
  %after_array = call ptr @put_array(ptr %end, ptr %object)
  ret ptr %after_array
not_array:
  %is_tensor = call i1 @is_tensor(ptr %object)
  br i1 %is_tensor, label %tensor, label %not_tensor
tensor:
  %memory = call ptr @field(ptr %object, i64 $tensor_memory)
  %memory_type = call ptr @field(ptr %memory, i64 $type_offset)
  %is_here = icmp eq ptr %memory_type, @ndarray_type
  br i1 %is_here, label %here, label %elsewhere
here:
  %layout = call ptr @field(ptr %object, i64 $tensor_layout)
  %after_layout = call ptr @put(ptr %end, ptr %layout)
  %after_tensor = call ptr @put_flags(ptr %after_layout, ptr %memory)
  ret ptr %after_tensor
elsewhere:
  ret ptr null
not_tensor:
  %is_float = icmp eq ptr %type, @float_type
  br i1 %is_float, label %float, label %other
float:
  %value = call ptr @field(ptr %object, i64 $data_offset)
  %word = select i1 %floats_matter, ptr %value, ptr null
  %after_float = call ptr @put(ptr %end, ptr %word)
  ret ptr %after_float
other:
  %after_other = call ptr @put(ptr %end, ptr %object)
  ret ptr %after_other
}

; Bytes, which are empty if there can be no recipe.
define internal ptr @fingerprint(ptr %arguments, i64 %count, i1 %floats_matter) nounwind {
entry:
  %start = alloca [$max_arguments x [$max_argument_words x i64]]
  %are_few = icmp sle i64 %count, $max_arguments
  br i1 %are_few, label %test, label %refuse
test:
  %index = phi i64 [0, %entry], [%next_index, %argument]
  %end = phi ptr [%start, %entry], [%next_end, %argument]
  %has_more = icmp slt i64 %index, %count
  br i1 %has_more, label %argument, label %done
argument:
  %place = getelementptr ptr, ptr %arguments, i64 %index
  %object = load ptr, ptr %place
  %next_end = call ptr @put_argument(ptr %end, ptr %object, i1 %floats_matter)
  %next_index = add i64 %index, 1
  %is_refused = icmp eq ptr %next_end, null
  br i1 %is_refused, label %refuse, label %test
refuse:
  br label %done
done:
  %last = phi ptr [%start, %refuse], [%end, %test]
  %low = ptrtoint ptr %start to i64
  %high = ptrtoint ptr %last to i64
  %length = sub i64 %high, %low
  %bytes = call ptr @PyBytes_FromStringAndSize(ptr %start, i64 %length)
  ret ptr %bytes
}
