<!-- Generated from the op specs by `make generate`. Do not edit. -->
# Ops

Accuracy is in float32, against exact arithmetic. Unless it is given, float64's is as many
of its own last places. An op runs through NumPy on a backend that has no kernel for it.
In a [gradient](gradients.md), `grad` is that of the result, and `out` is the result.
% for family, entries in families.items():

${"##"} ${family.capitalize()}

| op | meaning | accuracy | gradient | kernels |
| --- | --- | --- | --- | --- |
% for entry in entries:
| ${" | ".join(entry)} |
% endfor
% endfor

${"##"} Block types

[Quantised weights](blocks.md) explains them.

| type | meaning | elements | bytes | an element | `quantize` |
| --- | --- | ---: | ---: | --- | --- |
% for entry in blocks:
| ${" | ".join(entry)} |
% endfor
