op: WriteKV
doc: Puts each token's key and value into the caches, at the row that its slot names.
inputs: [key, value, key_cache, value_cache, {name: slot, type: int}]
results:
  key_cache: {into: key_cache, at: slot, expr: key, eager: key}
  value_cache: {into: value_cache, at: slot, expr: value, eager: value}
accuracy: {ulp: 0}
