"""Saves the sentence encoder MiniLM with torch.export, and its vocabulary, in a folder."""

import sys
from pathlib import Path

import torch
from transformers import AutoModel, AutoTokenizer

NAME = "sentence-transformers/all-MiniLM-L6-v2"


class Encoder(torch.nn.Module):  # type: ignore[misc]
    """From sentences' tokens to one unit vector each. The mask has 0 for padding."""

    def __init__(self) -> None:
        super().__init__()
        self.model = AutoModel.from_pretrained(NAME)

    def forward(self, ids: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        states = self.model(ids, mask).last_hidden_state
        return torch.nn.functional.normalize((states * mask[..., None]).sum(1))


def main(folder: Path) -> None:
    example = torch.ones(2, 16, dtype=torch.int64), torch.ones(2, 16, dtype=torch.int64)
    sizes = {0: torch.export.Dim("sentences"), 1: torch.export.Dim("tokens", max=512)}
    program = torch.export.export(Encoder().eval(), example, dynamic_shapes=[sizes] * 2)
    torch.export.save(program, folder / "minilm.pt2")
    ids = AutoTokenizer.from_pretrained(NAME).get_vocab()
    lines = (f"{token}\n" for token in sorted(ids, key=ids.__getitem__))
    (folder / "vocabulary.txt").write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
