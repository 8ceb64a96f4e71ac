; Walks the items from %begin to %end, and calls the kernel on each run of adjacent rows.
; An item numbers the outer axes and then the part, as digits. Dividing them out here
; keeps it out of every kernel, where it would be a third of the time to compile.

define internal i64 @word(ptr %words, i64 %index) nounwind {
  %place = getelementptr i64, ptr %words, i64 %index
  %word = load i64, ptr %place
  ret i64 %word
}

; sums = starts + steps * times, for each operand.
define internal void @advance(ptr %sums, ptr %starts, ptr %steps, i64 %times, i64 %count) nounwind {
entry:
  br label %operand
operand:
  %index = phi i64 [0, %entry], [%next_index, %operand]
  %start_place = getelementptr i64, ptr %starts, i64 %index
  %step_place = getelementptr i64, ptr %steps, i64 %index
  %sum_place = getelementptr i64, ptr %sums, i64 %index
  %start = load i64, ptr %start_place
  %step = load i64, ptr %step_place
  %distance = mul i64 %step, %times
  %sum = add i64 %start, %distance
  store i64 %sum, ptr %sum_place
  %next_index = add i64 %index, 1
  %has_more = icmp slt i64 %next_index, %count
  br i1 %has_more, label %operand, label %done
done:
  ret void
}

define internal void @walk(ptr %record, ptr %words, ptr %scratch, i64 %begin, i64 %end, i64 %phase) nounwind {
entry:
  %modes = call i64 @set_default_modes()
  %cell = load ptr, ptr %record
  %kernel = load atomic ptr, ptr %cell acquire, align 8
  %count = call i64 @word(ptr %record, i64 $operands_position)
  %axes = call i64 @word(ptr %record, i64 $outer_axes_position)
  %part_columns = call i64 @word(ptr %record, i64 $part_columns_position)
  %rows = alloca i64, i64 %count
  %axis_words = add i64 %count, 1
  %offsets = getelementptr i64, ptr %record, i64 $header_words
  %column_axis = getelementptr i64, ptr %offsets, i64 %count
  %columns = load i64, ptr %column_axis
  %first_axis = getelementptr i64, ptr %column_axis, i64 %axis_words
  %run_size = load i64, ptr %first_axis
  br label %run
run:
  %item = phi i64 [%begin, %entry], [%next_item, %call]
  call void @advance(ptr %rows, ptr %words, ptr %offsets, i64 1, i64 %count)
  br label %axis
axis:
  %number = phi i64 [0, %run], [%next_number, %axis]
  %rest = phi i64 [%item, %run], [%part, %axis]
  %place = phi ptr [%first_axis, %run], [%next_place, %axis]
  %size = load i64, ptr %place
  %strides = getelementptr i64, ptr %place, i64 1
  %digit = urem i64 %rest, %size
  %part = udiv i64 %rest, %size
  call void @advance(ptr %rows, ptr %rows, ptr %strides, i64 %digit, i64 %count)
  %next_place = getelementptr i64, ptr %place, i64 %axis_words
  %next_number = add i64 %number, 1
  %has_axes = icmp slt i64 %next_number, %axes
  br i1 %has_axes, label %axis, label %call
call:
  %first = mul i64 %part, %part_columns
  %reach = add i64 %first, %part_columns
  %last = call i64 @llvm.smin(i64 %reach, i64 %columns)
  %done_in_run = urem i64 %item, %run_size
  %run_start = sub i64 %item, %done_in_run
  %run_end = add i64 %run_start, %run_size
  %next_item = call i64 @llvm.smin(i64 %run_end, i64 %end)
  call void %kernel(ptr %record, ptr %words, ptr %rows, ptr %scratch, i64 %item, i64 %next_item, i64 %run_start, i64 %first, i64 %last, i64 %phase)
  %has_items = icmp slt i64 %next_item, %end
  br i1 %has_items, label %run, label %finish
finish:
  $fence
  call void @restore_modes(i64 %modes)
  ret void
}
