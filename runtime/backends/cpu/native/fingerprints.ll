; Reads a call's arguments. Part of replay.ll.
;
; What selects a recipe goes into the key. What a recipe may use goes into the words: each
; array and its address, and each variable. recipes.py lists them in the same order.

%List = type { ptr, i64, i64 }     ; items, count, room
%Reading = type { %List, %List, i64 }  ; key, words, what varies

; From DLPack's exchange API, and the types that it is used on.
@torch_describe = global ptr null
@torch_tensor = global ptr null
@torch_parameter = global ptr null
; Where a tensor points at its implementation, and where that holds its dispatch keys.
@torch_implementation_offset = global i64 0
@torch_keys_offset = global i64 0
@int_type = external global i8
@list_type = external global i8
@dict_type = external global i8

declare ptr @malloc(i64)
declare void @PyErr_Clear()
declare i64 @PyType_GetFlags(ptr)
declare i64 @PyLong_AsLongLongAndOverflow(ptr, ptr)
declare i64 @PyList_Size(ptr)
declare ptr @PyList_GetItem(ptr, i64)
declare i32 @PyDict_Next(ptr, ptr, ptr, ptr)

; A list starts on the stack, and has more room only once it has left.
define internal void @free_list(ptr %list) nounwind {
  %room = call i64 @word(ptr %list, i64 2)
  %is_on_stack = icmp eq i64 %room, $stack_words
  br i1 %is_on_stack, label %done, label %free
free:
  %items = load ptr, ptr %list
  call void @free(ptr %items)
  br label %done
done:
  ret void
}

; Each function here gives false if the call can have no recipe.

define internal i1 @make_room(ptr %list, i64 %more) nounwind {
entry:
  %old = load %List, ptr %list
  %items = extractvalue %List %old, 0
  %count = extractvalue %List %old, 1
  %room = extractvalue %List %old, 2
  %wanted = add i64 %count, %more
  %fits = icmp sle i64 %wanted, %room
  br i1 %fits, label %done, label %grow
grow:
  %new_room = mul i64 %wanted, 2
  %bytes = mul i64 %new_room, 8
  %moved = call ptr @malloc(i64 %bytes)
  %has_failed = icmp eq ptr %moved, null
  br i1 %has_failed, label %fail, label %keep
keep:
  %used_bytes = mul i64 %count, 8
  call void @llvm.memcpy(ptr %moved, ptr %items, i64 %used_bytes, i1 false)
  call void @free_list(ptr %list)
  %new.0 = insertvalue %List %old, ptr %moved, 0
  %new = insertvalue %List %new.0, i64 %new_room, 2
  store %List %new, ptr %list
  br label %done
done:
  ret i1 true
fail:
  ret i1 false
}

; These three count on there being room.
define internal void @push(ptr %list, i64 %word) nounwind {
  %items = load ptr, ptr %list
  %count_place = getelementptr %List, ptr %list, i32 0, i32 1
  %count = load i64, ptr %count_place
  %place = getelementptr i64, ptr %items, i64 %count
  store i64 %word, ptr %place
  %more = add i64 %count, 1
  store i64 %more, ptr %count_place
  ret void
}

define internal void @push_object(ptr %list, ptr %object) nounwind {
  %word = ptrtoint ptr %object to i64
  call void @push(ptr %list, i64 %word)
  ret void
}

define internal void @push_axes(ptr %list, i64 %rank, ptr %shape, ptr %strides, i64 %unit) nounwind {
entry:
  br label %test
test:
  %index = phi i64 [0, %entry], [%next_index, %axis]
  %has_more = icmp slt i64 %index, %rank
  br i1 %has_more, label %axis, label %done
axis:
  %size = call i64 @word(ptr %shape, i64 %index)
  %step = call i64 @word(ptr %strides, i64 %index)
  %stride = mul i64 %step, %unit
  call void @push(ptr %list, i64 %size)
  call void @push(ptr %list, i64 %stride)
  %next_index = add i64 %index, 1
  br label %test
done:
  ret void
}

define internal i64 @writable_flag(ptr %array) nounwind {
  %place = getelementptr i8, ptr %array, i64 $flags_offset
  %flags = load i32, ptr %place
  %wide = zext i32 %flags to i64
  %writable = and i64 %wide, $writable
  ret i64 %writable
}

define internal void @read_array(ptr %key, ptr %words, ptr %sizes, ptr %array) nounwind {
  %rank_place = getelementptr i8, ptr %array, i64 $rank_offset
  %short_rank = load i32, ptr %rank_place
  %rank = zext i32 %short_rank to i64
  %data = call ptr @field(ptr %array, i64 $data_offset)
  %dtype = call ptr @field(ptr %array, i64 $dtype_offset)
  %shape = call ptr @field(ptr %array, i64 $shape_offset)
  %strides = call ptr @field(ptr %array, i64 $strides_offset)
  %writable = call i64 @writable_flag(ptr %array)
  %kind = or i64 %rank, %writable
  call void @push(ptr %key, i64 %kind)
  call void @push_object(ptr %key, ptr %dtype)
  call void @push_object(ptr %words, ptr %array)
  call void @push_object(ptr %words, ptr %data)
  call void @push_axes(ptr %sizes, i64 %rank, ptr %shape, ptr %strides, i64 1)
  ret void
}

; Its layout is known by its identity, unless sizes vary. Only NumPy's memory has an address here.
define internal i1 @read_tensor(ptr %key, ptr %words, i1 %sizes_vary, ptr %tensor) nounwind {
entry:
  %memory = call ptr @field(ptr %tensor, i64 $tensor_memory)
  %memory_type = call ptr @field(ptr %memory, i64 $type_offset)
  %is_here = icmp eq ptr %memory_type, @ndarray_type
  %layout = call ptr @field(ptr %tensor, i64 $tensor_layout)
  br i1 %is_here, label %here, label %elsewhere
elsewhere:
  call void @push(ptr %key, i64 -1)
  call void @push_object(ptr %words, ptr %tensor)
  call void @push(ptr %words, i64 0)
  br i1 %sizes_vary, label %done, label %whole
here:
  %offset_object = call ptr @field(ptr %tensor, i64 $tensor_offset)
  %offset = call i64 @PyLong_AsLongLong(ptr %offset_object)
  %base = call ptr @field(ptr %memory, i64 $data_offset)
  %data = getelementptr i8, ptr %base, i64 %offset
  %writable = call i64 @writable_flag(ptr %memory)
  call void @push(ptr %key, i64 %writable)
  call void @push_object(ptr %words, ptr %tensor)
  call void @push_object(ptr %words, ptr %data)
  br i1 %sizes_vary, label %open, label %whole
whole:
  call void @push_object(ptr %key, ptr %layout)
  ret i1 true
open:
  %shape = call ptr @PyTuple_GetItem(ptr %layout, i64 0)
  %strides = call ptr @PyTuple_GetItem(ptr %layout, i64 1)
  %dtype = call ptr @PyTuple_GetItem(ptr %layout, i64 2)
  %rank = call i64 @PyTuple_Size(ptr %shape)
  call void @push(ptr %key, i64 %rank)
  call void @push_object(ptr %key, ptr %dtype)
  br label %test
test:
  %index = phi i64 [0, %open], [%next_index, %axis]
  %has_more = icmp slt i64 %index, %rank
  br i1 %has_more, label %axis, label %done
axis:
  %size_object = call ptr @PyTuple_GetItem(ptr %shape, i64 %index)
  %stride_object = call ptr @PyTuple_GetItem(ptr %strides, i64 %index)
  %size = call i64 @PyLong_AsLongLong(ptr %size_object)
  %stride = call i64 @PyLong_AsLongLong(ptr %stride_object)
  call void @push(ptr %words, i64 %size)
  call void @push(ptr %words, i64 %stride)
  %next_index = add i64 %index, 1
  br label %test
done:
  ret i1 %is_here
}

; Data, device, rank, dtype as its code, bits and lanes, shape, strides and offset.
%DLTensor = type { ptr, i64, i32, i32, ptr, ptr, i64 }

define internal i1 @read_torch(ptr %key, ptr %words, ptr %sizes, ptr %tensor) nounwind {
entry:
  %place = alloca %DLTensor
  %describe = load ptr, ptr @torch_describe
  %error = call i32 %describe(ptr %tensor, ptr %place)
  %has_failed = icmp ne i32 %error, 0
  br i1 %has_failed, label %forget, label %look
forget:
  call void @PyErr_Clear()
  ret i1 false
look:
  %described = load %DLTensor, ptr %place
  %base = extractvalue %DLTensor %described, 0
  %short_rank = extractvalue %DLTensor %described, 2
  %has_memory = icmp ne ptr %base, null
  %is_low = icmp ule i32 %short_rank, $max_rank
  %is_plain = and i1 %has_memory, %is_low
  br i1 %is_plain, label %read, label %done
read:
  %device = extractvalue %DLTensor %described, 1
  %dtype = extractvalue %DLTensor %described, 3
  %shape = extractvalue %DLTensor %described, 4
  %strides = extractvalue %DLTensor %described, 5
  %offset = extractvalue %DLTensor %described, 6
  %data = getelementptr i8, ptr %base, i64 %offset
  %kind = call i64 @word(ptr %place, i64 2)
  %rank = zext i32 %short_rank to i64
  %shifted = lshr i32 %dtype, 11
  %short_unit = and i32 %shifted, 31
  %unit = zext i32 %short_unit to i64
  %implementation_offset = load i64, ptr @torch_implementation_offset
  %keys_offset = load i64, ptr @torch_keys_offset
  %implementation = call ptr @field(ptr %tensor, i64 %implementation_offset)
  %dispatch_keys = call ptr @field(ptr %implementation, i64 %keys_offset)
  call void @push_object(ptr %key, ptr %dispatch_keys)
  call void @push(ptr %key, i64 %device)
  call void @push(ptr %key, i64 %kind)
  call void @push_object(ptr %words, ptr %tensor)
  call void @push_object(ptr %words, ptr %data)
  call void @push_axes(ptr %sizes, i64 %rank, ptr %shape, ptr %strides, i64 %unit)
  br label %done
done:
  ret i1 %is_plain
}

; Of a tuple or a list, which these two functions measure and index.
define internal i1 @read_items(ptr %reading, ptr %object, i64 %depth, ptr %size_of, ptr %item_of) nounwind {
entry:
  %count = call i64 %size_of(ptr %object)
  call void @push(ptr %reading, i64 %count)
  br label %test
test:
  %index = phi i64 [0, %entry], [%next_index, %item]
  %has_more = icmp slt i64 %index, %count
  br i1 %has_more, label %item, label %done
item:
  %each = call ptr %item_of(ptr %object, i64 %index)
  %is_read = call i1 @read_value(ptr %reading, ptr %each, i64 %depth)
  %next_index = add i64 %index, 1
  br i1 %is_read, label %test, label %done
done:
  %are_read = xor i1 %has_more, true
  ret i1 %are_read
}

declare i64 @PyDict_Size(ptr)

; A key of the dict never varies.
define internal i1 @read_entries(ptr %reading, ptr %dict, i64 %depth) nounwind {
entry:
  %position = alloca i64
  %name_place = alloca ptr
  %value_place = alloca ptr
  store i64 0, ptr %position
  %count = call i64 @PyDict_Size(ptr %dict)
  call void @push(ptr %reading, i64 %count)
  br label %test
test:
  %found = call i32 @PyDict_Next(ptr %dict, ptr %position, ptr %name_place, ptr %value_place)
  %has_more = icmp ne i32 %found, 0
  br i1 %has_more, label %room, label %done
room:
  %has_room = call i1 @make_room(ptr %reading, i64 1)
  br i1 %has_room, label %item, label %done
item:
  %name = load ptr, ptr %name_place
  %value = load ptr, ptr %value_place
  call void @push_object(ptr %reading, ptr %name)
  %is_read = call i1 @read_value(ptr %reading, ptr %value, i64 %depth)
  br i1 %is_read, label %test, label %done
done:
  %are_read = xor i1 %has_more, true
  ret i1 %are_read
}

define internal i1 @read_value(ptr %key, ptr %object, i64 %depth) nounwind {
entry:
  %overflow = alloca i32
  %words = getelementptr %Reading, ptr %key, i32 0, i32 1
  %varies_place = getelementptr %Reading, ptr %key, i32 0, i32 2
  %varies = load i64, ptr %varies_place
  %all_vary = icmp eq i64 %varies, $all_vary
  %sizes = select i1 %all_vary, ptr %words, ptr %key
  %deeper = add i64 %depth, 1
  %is_shallow = icmp slt i64 %depth, $max_depth
  %has_key_room = call i1 @make_room(ptr %key, i64 $max_argument_words)
  %has_word_room = call i1 @make_room(ptr %words, i64 $max_argument_words)
  %has_room = and i1 %has_key_room, %has_word_room
  %can_read = and i1 %has_room, %is_shallow
  br i1 %can_read, label %start, label %refuse
refuse:
  ret i1 false
start:
  %type = call ptr @field(ptr %object, i64 $type_offset)
  call void @push_object(ptr %key, ptr %type)
  %is_array = icmp eq ptr %type, @ndarray_type
  br i1 %is_array, label %array, label %not_array
array:
  call void @read_array(ptr %key, ptr %words, ptr %sizes, ptr %object)
  ret i1 true
not_array:
  %tensor_type = load ptr, ptr @tensor_type
  %is_tensor = icmp eq ptr %type, %tensor_type
  br i1 %is_tensor, label %tensor, label %not_tensor
tensor:
  %tensor_is_read = call i1 @read_tensor(ptr %key, ptr %words, i1 %all_vary, ptr %object)
  ret i1 %tensor_is_read
not_tensor:
  %is_float = icmp eq ptr %type, @float_type
  br i1 %is_float, label %float, label %not_float
float:
  %bits = call ptr @field(ptr %object, i64 $data_offset)
  %floats_vary = icmp ne i64 %varies, $none_vary
  %floats = select i1 %floats_vary, ptr %words, ptr %key
  call void @push_object(ptr %floats, ptr %bits)
  ret i1 true
not_float:
  %is_int = icmp eq ptr %type, @int_type
  br i1 %is_int, label %int, label %not_int
int:
  %whole = call i64 @PyLong_AsLongLongAndOverflow(ptr %object, ptr %overflow)
  %excess = load i32, ptr %overflow
  call void @push(ptr %sizes, i64 %whole)
  %fits = icmp eq i32 %excess, 0
  ret i1 %fits
not_int:
  %torch_tensor = load ptr, ptr @torch_tensor
  %torch_parameter = load ptr, ptr @torch_parameter
  %is_torch_tensor = icmp eq ptr %type, %torch_tensor
  %is_torch_parameter = icmp eq ptr %type, %torch_parameter
  %is_torch = or i1 %is_torch_tensor, %is_torch_parameter
  br i1 %is_torch, label %torch, label %not_torch
torch:
  %torch_is_read = call i1 @read_torch(ptr %key, ptr %words, ptr %sizes, ptr %object)
  ret i1 %torch_is_read
not_torch:
  %flags = call i64 @PyType_GetFlags(ptr %type)
  %tuple_flag = and i64 %flags, $tuple_subclass
  %is_tuple = icmp ne i64 %tuple_flag, 0
  br i1 %is_tuple, label %tuple, label %not_tuple
tuple:
  %tuple_is_read = call i1 @read_items(ptr %key, ptr %object, i64 %deeper, ptr @PyTuple_Size, ptr @PyTuple_GetItem)
  ret i1 %tuple_is_read
not_tuple:
  %is_list = icmp eq ptr %type, @list_type
  br i1 %is_list, label %list, label %not_list
list:
  %list_is_read = call i1 @read_items(ptr %key, ptr %object, i64 %deeper, ptr @PyList_Size, ptr @PyList_GetItem)
  ret i1 %list_is_read
not_list:
  %is_dict = icmp eq ptr %type, @dict_type
  br i1 %is_dict, label %dict, label %other
dict:
  %dict_is_read = call i1 @read_entries(ptr %key, ptr %object, i64 %deeper)
  ret i1 %dict_is_read
other:
  call void @push_object(ptr %key, ptr %object)
  ret i1 true
}
