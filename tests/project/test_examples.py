import importlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import lanefuse as lf

from ..support.blocks import write_gguf
from ..support.models import SMOLLM, model_folder
from ..support.packages import tools
from ..support.rigs import require, require_module

ROOT = Path(__file__).parents[2]


def run_example(name, *arguments):
    command = [sys.executable, ROOT / "examples" / name, *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=900)


@pytest.mark.thorough
def test_quickstart_takes_the_readmes_path():
    done = run_example("quickstart.py")
    assert done.returncode == 0, done.stderr
    shown = (
        "0 failed",
        "its gradient",
        "torch op",
        "ops_quick_gelu",
        "1 launch",
        "as fast",
    )
    assert all(text in done.stdout for text in shown)
    spec = (ROOT / "examples/quick_gelu.yaml").read_text()
    assert spec in (ROOT / "README.md").read_text()


@pytest.mark.thorough
@pytest.mark.parametrize("device", ["cpu", "vulkan"])
def test_gpt2_generates_text_with_numpys_logits(device):
    require(device)
    options = (
        "--model",
        model_folder("distilbert/distilgpt2"),
        "--tokens",
        "12",
        "--device",
        device,
        "--check",
    )
    done = run_example("gpt2.py", *options)
    assert done.returncode == 0, done.stderr
    # What transformers generates, greedily.
    assert (
        done.stdout.strip()
        == "The best way to learn a language is to learn it from the language itself."
    )
    assert float(re.search(r"NumPy's logits: (\S+)", done.stderr)[1]) < 1e-3


def test_gpt2_says_what_a_folder_lacks(tmp_path):
    done = run_example("gpt2.py", "--model", tmp_path)
    assert done.returncode == 2 and "has no config.json" in done.stderr


@pytest.fixture
def example(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples")
    return importlib.import_module


@pytest.mark.thorough
def test_llama_gives_the_tokens_of_transformers_and_soon_stops_compiling(example):
    torch, transformers = map(require_module, ("torch", "transformers"))
    folder = model_folder(SMOLLM, "tokenizer_config.json")
    weights, metadata, vocabulary = example("llama_files").open_model(str(folder))
    prompt = vocabulary.chat("What is a compiler?")

    ours = example("llama").Llama(weights, metadata, len(prompt) + 32)
    steps = [(token, lf.cache_stats().compiles) for token in ours.generate(prompt, 32)]
    tokens, compiles = zip(*steps, strict=True)
    assert len({*compiles}) == 1

    model = transformers.AutoModelForCausalLM.from_pretrained(
        folder, dtype=torch.float32
    )
    # Without a mask, it would take the prompt's end-of-turn token for padding.
    given = torch.tensor([prompt])
    expected = model.generate(
        given,
        attention_mask=torch.ones_like(given),
        max_new_tokens=32,
        do_sample=False,
        eos_token_id=None,
    )
    assert list(tokens) == expected[0, len(prompt) :].tolist()


@pytest.mark.thorough
def test_llama_runs_from_the_command_line():
    done = run_example(
        "llama.py",
        "--model",
        model_folder(SMOLLM, "tokenizer_config.json"),
        "--tokens",
        "4",
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.strip() == "A compiler is a"


@pytest.mark.thorough
def test_llama_takes_the_tokenizer_and_template_of_a_gguf_file(example, tmp_path):
    theirs = require_module("transformers").AutoTokenizer.from_pretrained(
        model_folder(SMOLLM, "tokenizer_config.json")
    )
    importlib.import_module("benchmarks.gguf_files").convert(
        path := tmp_path / "m.gguf"
    )
    ours = example("llama_files").open_model(str(path)).vocabulary
    text = "It's 1234.5\N{DEGREE SIGN},  naïve 🦙 世界\r\n\n\tdef f(x):   "
    assert ours.encode(text) == theirs.encode(text)
    assert "".join(ours.text(ours.encode(text))) == text
    turn = [{"role": "user", "content": text}]
    chat = theirs.apply_chat_template(turn, add_generation_prompt=True, tokenize=False)
    assert ours.chat(text) == theirs.encode(chat)

    done = run_example("llama.py", "--model", path, "--tokens", "4")
    path.unlink()
    assert done.stdout.strip() == "A compiler is a", done.stderr


def built_with_cmake(tmp_path, name, **environment):
    copy = shutil.copytree(
        ROOT / "examples", tmp_path / "examples", ignore=shutil.ignore_patterns("build")
    )
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    environment |= {"PATH": path, "VIRTUAL_ENV": sys.prefix}
    folder = copy / f"{name}_c"
    tools.run("cmake", "--workflow", "--preset", name, cwd=folder, **environment)
    return folder / "build" / name


@pytest.mark.thorough
def test_minilm_in_c_gives_the_embeddings_of_torch(tmp_path):
    torch, transformers = map(require_module, ("torch", "transformers"))
    name = "sentence-transformers/all-MiniLM-L6-v2"
    model_folder(name)
    program = built_with_cmake(tmp_path, "minilm")
    assert not re.search("python|torch", tools.run("ldd", program))
    sentences = [
        "",
        "Hi",
        "Don't over-think it: \tunaffable QUOKKAS cost $3.50 (or so)!",
        f"A {'z' * 101} and a bell\a-less " + "very " * 200 + "long one.",
        "This goes on. " * 200,
    ]
    model = transformers.AutoModel.from_pretrained(name)
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    lines = tools.run(program, *sentences).splitlines()
    for sentence, line in zip(sentences, lines, strict=True):
        tokens = tokenizer(
            sentence, truncation=True, max_length=512, return_tensors="pt"
        )
        expected = torch.nn.functional.normalize(model(**tokens)[0].mean(1))[0]
        found = torch.tensor([*map(float, line.split())])
        torch.testing.assert_close(found, expected, rtol=0, atol=1e-6)
    with pytest.raises(AssertionError, match="only ASCII"):
        tools.run(program, "café")


@pytest.mark.thorough
def test_llama_in_c_gives_the_ids_of_llama_in_python(tmp_path):
    model_folder(SMOLLM, "tokenizer_config.json")
    importlib.import_module("benchmarks.gguf_files").convert(
        model := tmp_path / "m.gguf", "Q4_0"
    )
    program = built_with_cmake(tmp_path, "llama", MODEL=model)

    # The context grows into a second page.
    prompt, answer = run_example(
        "llama.py", "--model", model, "--tokens=24", "--ids"
    ).stdout.splitlines()
    assert len(answer.split()) == 24 and "python" not in tools.run("ldd", program)
    assert tools.run(program, model, 24, *prompt.split()).strip() == answer
    with pytest.raises(AssertionError, match="an index is out of range"):
        tools.run(program, model, 1, 10**6)
    os.truncate(model, 10**7)
    with pytest.raises(AssertionError, match="cut short"):
        tools.run(program, model, 1, 1)


def test_a_vocabulary_of_scores_joins_the_best_pair_first_and_spells_the_rest(example):
    tokens = ["<s>", "<0xC3>", "<0xA9>", "▁", "a", "b", "c", "ab", "bc", "▁a"]
    own = {
        "model": "llama",
        "tokens": tokens,
        "token_type": [3, 6, 6, *[1] * 7],
        "scores": [*[0] * 7, -2, -1, -3],
        "bos_token_id": 0,
    }
    metadata = {f"tokenizer.ggml.{key}": value for key, value in own.items()}
    vocabulary = example("vocabularies").Vocabulary(metadata)
    encoded = vocabulary.chat("abcé")
    assert [tokens[it] for it in encoded] == ["<s>", "▁a", "bc", "<0xC3>", "<0xA9>"]
    assert "".join(vocabulary.text(encoded)) == " abcé"


def test_llama_says_what_is_wrong_with_a_file(tmp_path):
    other = write_gguf(tmp_path / "m.gguf", {}, architecture="bert")
    done = run_example("llama.py", "--model", other)
    assert done.returncode == 2 and "architecture 'bert'" in done.stderr


def test_a_network_is_fitted_with_grad():
    require_module("sklearn")
    done = run_example("fit.py")
    assert done.returncode == 0, done.stderr
    assert float(re.search(r"([\d.]+)% of unseen", done.stdout)[1]) > 95


@pytest.mark.thorough
def test_fine_tuning_follows_eager_torch():
    require_module("transformers")
    folder = model_folder("distilbert/distilgpt2")
    done = run_example(
        "finetune.py", "--model", folder, "--steps=3", "--compare", "eager"
    )
    assert done.returncode == 0, done.stderr
    backend, _, _, gap, *_ = done.stdout.splitlines()[-1].strip("| ").split(" | ")
    assert backend == "lanefuse" and float(gap) < 1e-3
