; Repeats a call, with no Python in between but what the recipe calls. replay.py describes
; a recipe, and launcher.py fills in the placeholders.

@tensor_type = global ptr null
@counters = external global [4 x i64]  ; allocations, bytes, compiles, hits

declare i64 @PyTuple_Size(ptr)
declare ptr @PyTuple_GetItem(ptr, i64)
declare ptr @dict_item(ptr, ptr)  ; dict's own, which for a subclass takes no search
declare ptr @PyBytes_FromStringAndSize(ptr, i64)
declare void @Py_DecRef(ptr)

define internal ptr @field(ptr %object, i64 %offset) nounwind {
  %place = getelementptr i8, ptr %object, i64 %offset
  %value = load ptr, ptr %place
  ret ptr %value
}

define internal void @count(i64 %counter, i64 %amount) nounwind {
  %place = getelementptr i64, ptr @counters, i64 %counter
  %old = load i64, ptr %place
  %new = add i64 %old, %amount
  store i64 %new, ptr %place
  ret void
}

; Runs the orders from the first to the end. Each is a code, the number of the word that it
; sets, a count, and the numbers of so many words, which it gets in a row at `given`.
; Gives 0, or 1 if the recipe does not apply, or 2 with an exception set.
define internal i64 @obey(ptr %first, ptr %end, ptr %words, ptr %given) nounwind {
entry:
  br label %test
test:
  %order = phi ptr [%first, %entry], [%number, %computed], [%number, %acted]
  %has_more = icmp ne ptr %order, %end
  br i1 %has_more, label %decode, label %done
decode:
  %head = load [3 x i64], ptr %order
  %code = extractvalue [3 x i64] %head, 0
  %target_number = extractvalue [3 x i64] %head, 1
  %count = extractvalue [3 x i64] %head, 2
  %target = getelementptr i64, ptr %words, i64 %target_number
  %numbers = getelementptr i64, ptr %order, i64 3
  br label %gather
gather:
  %index = phi i64 [0, %decode], [%next_index, %gather]
  %at = phi ptr [%numbers, %decode], [%number, %gather]
  %source_number = load i64, ptr %at
  %source = getelementptr i64, ptr %words, i64 %source_number
  %word = load i64, ptr %source
  %place = getelementptr i64, ptr %given, i64 %index
  store i64 %word, ptr %place
  %number = getelementptr i64, ptr %at, i64 1
  %next_index = add i64 %index, 1
  %has_words = icmp slt i64 %next_index, %count
  br i1 %has_words, label %gather, label %choose
choose:
  %is_arithmetic = icmp slt i64 %code, $code_ADDRESS
  br i1 %is_arithmetic, label %computed, label %acted
computed:
  %holds = call i1 @compute(i64 %code, ptr %given, ptr %target)
  br i1 %holds, label %test, label %decline
acted:
  %status = call i64 @act(i64 %code, ptr %given, i64 %count, ptr %target)
  %is_well = icmp eq i64 %status, 0
  br i1 %is_well, label %test, label %stop
stop:
  ret i64 %status
decline:
  ret i64 1
done:
  ret i64 0
}

; Gives the result, or null with an exception set, or `miss` with no new reference.
define internal ptr @follow(ptr %recipe, ptr %list, ptr %miss) nounwind {
entry:
  %script_object = call ptr @PyTuple_GetItem(ptr %recipe, i64 0)
  %script = call ptr @PyBytes_AsString(ptr %script_object)
  %head = load [4 x i64], ptr %script
  %preset = extractvalue [4 x i64] %head, 0
  %objects = extractvalue [4 x i64] %head, 1
  %room = extractvalue [4 x i64] %head, 2
  %length = extractvalue [4 x i64] %head, 3
  %has_room = call i1 @make_room(ptr %list, i64 %room)
  br i1 %has_room, label %start, label %decline
start:
  %words = load ptr, ptr %list
  %read = call i64 @word(ptr %list, i64 1)
  %own = getelementptr i64, ptr %words, i64 %read
  %initial = getelementptr i64, ptr %script, i64 4
  %preset_bytes = mul i64 %preset, 8
  call void @llvm.memcpy(ptr %own, ptr %initial, i64 %preset_bytes, i1 false)
  %first_order = getelementptr i64, ptr %initial, i64 %preset
  %end = getelementptr i64, ptr %first_order, i64 %length
  %given = getelementptr i64, ptr %own, i64 %preset
  %status = call i64 @obey(ptr %first_order, ptr %end, ptr %words, ptr %given)
  br label %test
test:
  ; The first of its own words is the result, which is set last. Objects that it made follow.
  %index = phi i64 [%objects, %start], [%next_index, %drop]
  %has_more = icmp sgt i64 %index, 0
  br i1 %has_more, label %drop, label %done
drop:
  %place = getelementptr ptr, ptr %own, i64 %index
  %object = load ptr, ptr %place
  call void @Py_DecRef(ptr %object)
  %next_index = sub i64 %index, 1
  br label %test
done:
  %result = load ptr, ptr %own
  %is_miss = icmp eq i64 %status, 1
  br i1 %is_miss, label %decline, label %give
give:
  ret ptr %result
decline:
  ret ptr %miss
}

; Of the recipes in a tuple, the first that applies.
define internal ptr @follow_any(ptr %recipes, ptr %list, ptr %miss) nounwind {
entry:
  %count = call i64 @PyTuple_Size(ptr %recipes)
  br label %test
test:
  %index = phi i64 [0, %entry], [%next_index, %try]
  %has_more = icmp slt i64 %index, %count
  br i1 %has_more, label %try, label %none
try:
  %recipe = call ptr @PyTuple_GetItem(ptr %recipes, i64 %index)
  %result = call ptr @follow(ptr %recipe, ptr %list, ptr %miss)
  %next_index = add i64 %index, 1
  %is_miss = icmp eq ptr %result, %miss
  br i1 %is_miss, label %test, label %done
none:
  call void @Py_IncRef(ptr %miss)
  ret ptr %miss
done:
  ret ptr %result
}

; replay(recipes, what_varies, *arguments) -> the result, or else their fingerprint
; Nothing varies in the last argument.
define ptr @replay(ptr %self, ptr %given, i64 %count) nounwind {
entry:
  %reading = alloca %Reading
  %key_room = alloca [$stack_words x i64]
  %word_room = alloca [$stack_words x i64]
  %recipes = load ptr, ptr %given
  %choice = call ptr @field(ptr %given, i64 8)
  %varies = call i64 @PyLong_AsLongLong(ptr %choice)
  %no_key = insertvalue %List {ptr null, i64 0, i64 $stack_words}, ptr %key_room, 0
  %no_words = insertvalue %List %no_key, ptr %word_room, 0
  store %List %no_key, ptr %reading
  %varies_place = getelementptr %Reading, ptr %reading, i32 0, i32 2
  %words = getelementptr %Reading, ptr %reading, i32 0, i32 1
  store %List %no_words, ptr %words
  br label %test
test:
  %index = phi i64 [2, %entry], [%next_index, %argument]
  %has_more = icmp slt i64 %index, %count
  br i1 %has_more, label %argument, label %describe
argument:
  %place = getelementptr ptr, ptr %given, i64 %index
  %object = load ptr, ptr %place
  %next_index = add i64 %index, 1
  %is_last = icmp eq i64 %next_index, %count
  %own_varies = select i1 %is_last, i64 $none_vary, i64 %varies
  store i64 %own_varies, ptr %varies_place
  %is_read = call i1 @read_value(ptr %reading, ptr %object, i64 0)
  br i1 %is_read, label %test, label %describe
describe:
  %key = load ptr, ptr %reading
  %key_words = call i64 @word(ptr %reading, i64 1)
  %key_bytes = mul i64 %key_words, 8
  %length = select i1 %has_more, i64 0, i64 %key_bytes
  %fingerprint = call ptr @PyBytes_FromStringAndSize(ptr %key, i64 %length)
  %has_failed = icmp eq ptr %fingerprint, null
  br i1 %has_failed, label %done, label %look
look:
  ; The reference is its own, since another thread may forget the recipe at any moment.
  %found = call ptr @dict_item(ptr %recipes, ptr %fingerprint)
  %is_unknown = icmp eq ptr %found, null
  br i1 %is_unknown, label %miss, label %hit
miss:
  call void @PyErr_Clear()
  br label %done
hit:
  ; A recipe also does arithmetic, rounds a GPU's numbers and makes external calls.
  %modes = call i64 @set_default_modes()
  %made = call ptr @follow_any(ptr %found, ptr %words, ptr %fingerprint)
  call void @restore_modes(i64 %modes)
  call void @Py_DecRef(ptr %found)
  call void @Py_DecRef(ptr %fingerprint)
  br label %done
done:
  %result = phi ptr [null, %describe], [%fingerprint, %miss], [%made, %hit]
  call void @free_list(ptr %words)
  call void @free_list(ptr %reading)
  ret ptr %result
}
