op: Overwrite
doc: What a scatter that assigns makes of the old value and the new.
internal: true
inputs: [old, new]
types: [bool, int, float]
eager: new
expr: new
