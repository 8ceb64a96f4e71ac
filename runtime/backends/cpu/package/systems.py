"""The systems that a library can be for, and the instruction sets that it holds."""

from typing import NamedTuple

from ..target import Target, host_target, make_target

_AVX2 = "+avx2,+fma,+f16c"
_AVX512 = f"{_AVX2},+avx512f,+avx512bw,+avx512dq,+avx512vl"
# In the order that x86_64.py numbers them.
_X86 = "", _AVX2, f"{_AVX2},+avxvnni", _AVX512, f"{_AVX512},+avx512vnni"


class System(NamedTuple):
    triple: str
    cpu: str
    features: tuple[str, ...]

    @property
    def targets(self) -> list[Target]:
        return [make_target(self.triple, self.cpu, level) for level in self.features]

    @property
    def is_x86(self) -> bool:
        return self.triple.startswith("x86")

    @property
    def is_apple(self) -> bool:
        return "apple" in self.triple


SYSTEMS = {
    "x86_64-linux": System("x86_64-unknown-linux-gnu", "x86-64", _X86),
    "aarch64-linux": System("aarch64-unknown-linux-gnu", "generic", ("", "+dotprod")),
    "x86_64-macos": System("x86_64-apple-macosx11.0.0", "x86-64", _X86),
    "aarch64-macos": System("arm64-apple-macosx11.0.0", "apple-m1", ("",)),
}


def system_named(name: str | None) -> System:
    if name is None:
        triple, _, _, features = host_target()
        kind = "macos" if "apple" in triple else triple.split("-")[2]
        name = f"{'x86_64' if 'x86' in features else 'aarch64'}-{kind}"
    if name not in SYSTEMS:
        known = ", ".join(SYSTEMS)
        raise ValueError(f"export: there is no target {name!r}; lanefuse has {known}")
    return SYSTEMS[name]
