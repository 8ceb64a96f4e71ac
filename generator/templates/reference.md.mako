<!-- Generated from the op specs by `${'make' if is_library else 'lanefuse'} generate`. Do not edit. -->
# Ops

Accuracy is in float32, against exact arithmetic. Unless it is given, float64's is as many
of its own last places. An op runs through NumPy on a backend that has no kernel for it.
In a ${'[gradient](gradients.md)' if is_library else 'gradient'}, `grad` is that of the result, and `out` is the result.
% for family, entries in families.items():

${"##"} ${family.capitalize()}

| op | meaning | accuracy | gradient | kernels |
| --- | --- | --- | --- | --- |
% for entry in entries:
| ${" | ".join(entry)} |
% endfor
% endfor
% if blocks:

${"##"} Block types
% if is_library:

[Quantised weights](blocks.md) explains them.
% endif

| type | meaning | elements | bytes | an element | `quantize` |
| --- | --- | ---: | ---: | --- | --- |
% for entry in blocks:
| ${" | ".join(entry)} |
% endfor
% endif
