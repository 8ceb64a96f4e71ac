; The orders that repeat a ledger, with Python's meaning. Part of replay.ll.

declare double @pow(double, double)

; False if a guard fails, or where Python would raise or leave the range of a word.
define internal i1 @compute(i64 %code, ptr %given, ptr %target) nounwind {
entry:
  %second = getelementptr i64, ptr %given, i64 1
  %a = load i64, ptr %given
  %b = load i64, ptr %second
  %x = load double, ptr %given
  %y = load double, ptr %second
  switch i64 %code, label %require [
    i64 $code_REFUSE, label %refuse
    i64 $code_ADD, label %add
    i64 $code_SUB, label %sub
    i64 $code_MUL, label %mul
    i64 $code_FLOORDIV, label %divide
    i64 $code_MOD, label %divide
    i64 $code_SYM_MIN, label %least
    i64 $code_SYM_MAX, label %most
    i64 $code_DIVISOR_FROM, label %search
    i64 $code_EQ, label %eq
    i64 $code_LT, label %lt
    i64 $code_LE, label %le
    i64 $code_EXACT_FLOAT, label %exact_float
    i64 $code_FLOAT_ADD, label %fadd
    i64 $code_FLOAT_SUB, label %fsub
    i64 $code_FLOAT_MUL, label %fmul
    i64 $code_FLOAT_TRUEDIV, label %fdiv
    i64 $code_FLOAT_POW, label %pow
    i64 $code_FLOAT_EQ, label %feq
    i64 $code_FLOAT_LT, label %flt
    i64 $code_FLOAT_LE, label %fle
    i64 $code_FLOAT_SAME_BITS, label %eq
  ]
require:
  %is_true = icmp ne i64 %a, 0
  ret i1 %is_true
refuse:
  %is_false = icmp eq i64 %a, 0
  ret i1 %is_false
add:
  %sum = call { i64, i1 } @llvm.sadd.with.overflow(i64 %a, i64 %b)
  br label %checked
sub:
  %difference = call { i64, i1 } @llvm.ssub.with.overflow(i64 %a, i64 %b)
  br label %checked
mul:
  %product = call { i64, i1 } @llvm.smul.with.overflow(i64 %a, i64 %b)
  br label %checked
checked:
  %pair = phi { i64, i1 } [%sum, %add], [%difference, %sub], [%product, %mul]
  %exact = extractvalue { i64, i1 } %pair, 0
  %overflows = extractvalue { i64, i1 } %pair, 1
  br i1 %overflows, label %fail, label %whole
divide:
  %is_by_zero = icmp eq i64 %b, 0
  %is_lowest = icmp eq i64 %a, -9223372036854775808
  %may_trap = or i1 %is_by_zero, %is_lowest
  br i1 %may_trap, label %fail, label %floor
floor:
  %truncated = sdiv i64 %a, %b
  %rest = srem i64 %a, %b
  %signs = xor i64 %rest, %b
  %differ = icmp slt i64 %signs, 0
  %has_rest = icmp ne i64 %rest, 0
  %is_above = and i1 %differ, %has_rest
  %excess = zext i1 %is_above to i64
  %quotient = sub i64 %truncated, %excess
  %taken = mul i64 %quotient, %b
  %remainder = sub i64 %a, %taken
  %is_mod = icmp eq i64 %code, $code_MOD
  %divided = select i1 %is_mod, i64 %remainder, i64 %quotient
  br label %whole
least:
  %lower = call i64 @llvm.smin(i64 %a, i64 %b)
  br label %whole
most:
  %higher = call i64 @llvm.smax(i64 %a, i64 %b)
  br label %whole
search:
  %candidate = phi i64 [%b, %entry], [%next_candidate, %try]
  %is_beyond = icmp sgt i64 %candidate, $max_divisor
  br i1 %is_beyond, label %whole, label %try
try:
  %left = srem i64 %a, %candidate
  %divides = icmp eq i64 %left, 0
  %next_candidate = add i64 %candidate, 1
  br i1 %divides, label %whole, label %search
eq:
  %is_equal = icmp eq i64 %a, %b
  br label %truth
lt:
  %is_less = icmp slt i64 %a, %b
  br label %truth
le:
  %is_no_more = icmp sle i64 %a, %b
  br label %truth
feq:
  %float_is_equal = fcmp oeq double %x, %y
  br label %truth
flt:
  %float_is_less = fcmp olt double %x, %y
  br label %truth
fle:
  %float_is_no_more = fcmp ole double %x, %y
  br label %truth
truth:
  %condition = phi i1 [%is_equal, %eq], [%is_less, %lt], [%is_no_more, %le], [%float_is_equal, %feq], [%float_is_less, %flt], [%float_is_no_more, %fle]
  %flag = zext i1 %condition to i64
  br label %whole
whole:
  %number = phi i64 [%exact, %checked], [%divided, %floor], [%lower, %least], [%higher, %most], [0, %search], [%candidate, %try], [%flag, %truth]
  store i64 %number, ptr %target
  ret i1 true
exact_float:
  %converted = sitofp i64 %a to double
  %size = call i64 @llvm.abs(i64 %a, i1 false)
  %is_exact = icmp ule i64 %size, 9007199254740992
  br i1 %is_exact, label %float, label %fail
fadd:
  %float_sum = fadd double %x, %y
  br label %float
fsub:
  %float_difference = fsub double %x, %y
  br label %float
fmul:
  %float_product = fmul double %x, %y
  br label %float
fdiv:
  %ratio = fdiv double %x, %y
  %has_divisor = fcmp une double %y, 0.0
  br i1 %has_divisor, label %float, label %fail
pow:
  %power = call double @pow(double %x, double %y)
  %magnitude = call double @llvm.fabs(double %power)
  %is_finite = fcmp olt double %magnitude, 0x7FF0000000000000
  br i1 %is_finite, label %float, label %fail
float:
  %value = phi double [%converted, %exact_float], [%float_sum, %fadd], [%float_difference, %fsub], [%float_product, %fmul], [%ratio, %fdiv], [%power, %pow]
  store double %value, ptr %target
  ret i1 true
fail:
  ret i1 false
}
