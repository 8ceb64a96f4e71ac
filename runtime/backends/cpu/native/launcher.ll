; The functions that Python calls. Through ctypes, a launch would cost more than most
; small kernels do. launcher.py fills in the placeholders.

@ndarray_type = external global i8
@float_type = external global i8
@none = external global i8
@index_error = external global i8
@bad_index = external global i8
@modes_have_differed = external global i64
@thread_setting = external global i64
@main_thread = global i64 0
@ask_owner = global ptr null  ; a Python function, which gives the thread count of a guest's owner

declare double @PyFloat_AsDouble(ptr)
declare i64 @PyLong_AsLongLong(ptr)
declare ptr @PyLong_FromVoidPtr(ptr)
declare ptr @PyBytes_AsString(ptr)
declare void @Py_IncRef(ptr)
declare ptr @PyEval_SaveThread()
declare void @PyEval_RestoreThread(ptr)
declare $long @PyThread_get_thread_ident()
declare i32 @PyErr_CheckSignals()
declare ptr @PyErr_NoMemory()
declare void @PyErr_SetObject(ptr, ptr)

; address(array) -> int
define ptr @address(ptr %self, ptr %array) nounwind {
  %field = getelementptr i8, ptr %array, i64 $data_offset
  %data = load ptr, ptr %field
  %result = call ptr @PyLong_FromVoidPtr(ptr %data)
  ret ptr %result
}

; An array's address, a float's bits, or whatever has an index.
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
  %record = call ptr @PyBytes_AsString(ptr %record_object)
  %has_run = call i1 @run(ptr %record, ptr %words)
  br i1 %has_run, label %succeed, label %fail
succeed:
  call void @Py_IncRef(ptr @none)
  ret ptr @none
fail:
  ret ptr null
}

; False, with an exception set, for a bad index, no memory or a signal's handler that raises.
define internal i1 @run(ptr %record, ptr %words) nounwind {
entry:
  %flag = alloca i32
  store i32 0, ptr %flag
  %is_ready = call i1 @spend(ptr %record)
  br i1 %is_ready, label %prepare, label %fail
fail:
  ret i1 false
prepare:
  %flag_operand = call i64 @word(ptr %record, i64 $flag_position)
  %has_flag = icmp sge i64 %flag_operand, 0
  br i1 %has_flag, label %lend, label %start
lend:
  %place = getelementptr ptr, ptr %words, i64 %flag_operand
  store ptr %flag, ptr %place
  br label %start
start:
  %has_run = call i1 @run_phases(ptr %record, ptr %words)
  %faults = load i32, ptr %flag
  %has_fault = icmp ne i32 %faults, 0
  %is_bad = and i1 %has_run, %has_fault
  br i1 %is_bad, label %raise, label %done
raise:
  call void @PyErr_SetObject(ptr @index_error, ptr @bad_index)
  ret i1 false
done:
  ret i1 %has_run
}

; Takes a launch's work from its kernel's allowance. As that runs out, Python tunes the kernel.
define internal i1 @spend(ptr %record) nounwind {
entry:
  %cell = load ptr, ptr %record
  %place = getelementptr i64, ptr %cell, i64 1
  %allowance = load i64, ptr %place
  %has_some = icmp sgt i64 %allowance, 0
  br i1 %has_some, label %take, label %done
take:
  %work = call i64 @word(ptr %record, i64 $work_position)
  %left = sub i64 %allowance, %work
  store i64 %left, ptr %place
  %is_hot = icmp sle i64 %left, 0
  br i1 %is_hot, label %tune, label %done
tune:
  %kernel = call ptr @field(ptr %cell, i64 16)
  %result = call ptr @PyObject_Vectorcall(ptr %kernel, ptr null, i64 0, ptr null)
  call void @Py_DecRef(ptr %result)
  %has_returned = icmp ne ptr %result, null
  ret i1 %has_returned
done:
  ret i1 true
}

; Work on another library's arrays takes no more threads than that would. Its count may change
; at any time, and differ between threads. Gives -1, with an exception set, if asking fails.
define internal i64 @threads_for(ptr %record, i64 %limit) nounwind {
entry:
  %guest = call i64 @word(ptr %record, i64 $guest_position)
  %is_guest = icmp ne i64 %guest, 0
  br i1 %is_guest, label %ask, label %own
own:
  ret i64 %limit
ask:
  %function = load ptr, ptr @ask_owner
  %answer = call ptr @PyObject_Vectorcall(ptr %function, ptr null, i64 0, ptr null)
  %has_raised = icmp eq ptr %answer, null
  br i1 %has_raised, label %fail, label %compare
compare:
  %theirs = call i64 @PyLong_AsLongLong(ptr %answer)
  call void @Py_DecRef(ptr %answer)
  %threads = call i64 @llvm.smin(i64 %theirs, i64 %limit)
  ret i64 %threads
fail:
  ret i64 -1
}

define internal i1 @run_phases(ptr %record, ptr %words) nounwind {
entry:
  %header = load %Header, ptr %record
  %items = extractvalue %Header %header, 1
  %grain = extractvalue %Header %header, 2
  %phases = extractvalue %Header %header, 3
  %scratch = call ptr @scratch(ptr %record, i64 0)
  %has_none = icmp eq ptr %scratch, null
  br i1 %has_none, label %fail, label %choose
fail:
  call ptr @PyErr_NoMemory()
  ret i1 false
choose:
  %is_small = icmp eq i64 %grain, $run_in_place
  br i1 %is_small, label %small, label %large
small:
  call void @walk(ptr %record, ptr %words, ptr %scratch, i64 0, i64 %items, i64 $all_phases)
  ret i1 true
large:
  %limit = load atomic i64, ptr @thread_setting monotonic, align 8
  %threads = call i64 @threads_for(ptr %record, i64 %limit)
  %has_raised = icmp slt i64 %threads, 0
  br i1 %has_raised, label %stop, label %detach
detach:
  %ident = call $long @PyThread_get_thread_ident()
  %main = load $long, ptr @main_thread
  %is_main = icmp eq $long %ident, %main
  %thread = call ptr @PyEval_SaveThread()
  %work = call i64 @word(ptr %record, i64 $work_position)
  %is_long = icmp sgt i64 %work, $brief_work
  %listens = and i1 %is_main, %is_long
  %listener = select i1 %listens, ptr %thread, ptr null
  %is_phased = icmp sgt i64 %phases, 1
  br label %run_phase
run_phase:
  %number = phi i64 [0, %detach], [%next_number, %run_phase]
  %phase = select i1 %is_phased, i64 %number, i64 $all_phases
  %job.0 = insertvalue %Job poison, ptr %record, 0
  %job.1 = insertvalue %Job %job.0, ptr %words, 1
  %job.2 = insertvalue %Job %job.1, i64 %phase, 2
  %job = insertvalue %Job %job.2, i64 %threads, 3
  %has_run = call i1 @run_job(%Job %job, i64 %limit, ptr %listener)
  %next_number = add i64 %number, 1
  %has_phases = icmp slt i64 %next_number, %phases
  %goes_on = and i1 %has_run, %has_phases
  br i1 %goes_on, label %run_phase, label %resume
resume:
  call void @PyEval_RestoreThread(ptr %thread)
  br i1 %has_run, label %listen, label %stop
listen:
  %raised = call i32 @PyErr_CheckSignals()
  %is_quiet = icmp eq i32 %raised, 0
  ret i1 %is_quiet
stop:
  ret i1 false
}

; Runs the handlers of any signals, if they are due. False if one raises.
define internal i1 @listen(ptr %thread, ptr %due) nounwind {
entry:
  %time = alloca [2 x i64]
  call i32 @clock_gettime(i32 $clock, ptr %time)
  %seconds = call i64 @word(ptr %time, i64 0)
  %rest = call i64 @word(ptr %time, i64 1)
  %whole = mul i64 %seconds, 1000000000
  %now = add i64 %whole, %rest
  %deadline = load i64, ptr %due
  %is_due = icmp sgt i64 %now, %deadline
  br i1 %is_due, label %defer, label %done
defer:
  %next = add i64 %now, $signal_nanoseconds
  store i64 %next, ptr %due
  %is_first = icmp eq i64 %deadline, 0
  br i1 %is_first, label %done, label %ask
ask:
  call void @PyEval_RestoreThread(ptr %thread)
  %raised = call i32 @PyErr_CheckSignals()
  call ptr @PyEval_SaveThread()
  %is_quiet = icmp eq i32 %raised, 0
  ret i1 %is_quiet
done:
  ret i1 true
}
