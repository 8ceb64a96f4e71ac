"""The examples implement each setting of a model, or refuse it by name."""

import importlib
import json
import re
import shutil
from pathlib import Path

import numpy as np
import pytest

import lanefuse as lf

from ..support.blocks import TYPES, write_gguf
from ..support.packages import tools
from ..support.rigs import require_module

EXAMPLES = Path(__file__).parents[2] / "examples"
TOKENS = ["<unk>", "<s>", "</s>", "▁", *"abcdefghijkl"]
PROMPT = [1, 5, 9, 4, 15, 7, 7, 12]
SETTINGS = {
    "llama.block_count": 1,
    "llama.context_length": 64,
    "llama.attention.head_count": 2,
    "llama.attention.head_count_kv": 1,
    "llama.attention.layer_norm_rms_epsilon": 1e-5,
    "tokenizer.ggml.model": "llama",
    "tokenizer.ggml.tokens": TOKENS,
    "tokenizer.ggml.token_type": [2, 3, 3, *[1] * 13],
    "tokenizer.ggml.scores": [0.0] * 16,
}
SHAPES = {
    "token_embd": (16, 32),
    "output": (16, 32),
    **dict.fromkeys(["output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"], (32,)),
    **dict.fromkeys(["blk.0.attn_q", "blk.0.attn_output"], (32, 32)),
    **dict.fromkeys(["blk.0.attn_k", "blk.0.attn_v"], (16, 32)),
    **dict.fromkeys(["blk.0.ffn_gate", "blk.0.ffn_up"], (64, 32)),
    "blk.0.ffn_down": (32, 64),
}
WEIGHTS = {
    f"{name}.weight": np.random.default_rng(seed).normal(0, 0.5, shape).astype("f")
    for seed, (name, shape) in enumerate(SHAPES.items())
}


@pytest.fixture
def example(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES)
    return importlib.import_module


@pytest.fixture
def gguf_file(tmp_path):
    def written(changes, **options):
        """An array or a pair is a tensor, and None removes an entry."""
        tensors, metadata = dict(WEIGHTS), dict(SETTINGS)
        for name, value in changes.items():
            is_tensor = name in tensors or isinstance(value, np.ndarray)
            (entries := tensors if is_tensor else metadata)[name] = value
            if value is None:
                del entries[name]
        (folder := tmp_path / f"model{len([*tmp_path.iterdir()])}").mkdir()
        write_gguf(folder / "m.gguf", tensors, metadata, **options)
        return min(folder.iterdir())

    return written


def llama_logits(example, path):
    weights, metadata, _ = example("llama_files").open_model(str(path))
    model = example("llama").Llama(weights, metadata, len(PROMPT))
    return np.array([model.logits([token]).numpy() for token in PROMPT])


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("llama.rope.scaling.type", "longrope"),
        ("llama.rope.scaling.type", "yarn"),
        ("llama.rope.dimension_count", 8),
        ("llama.attention.causal", False),
        ("llama.attention.head_count_kv", [1]),
        ("llama.attention.sliding_window", 4),
        ("llama.attention.value_length", 8),
        ("llama.attention.layer_norm_rms_epsilon", None),
        ("llama.expert_count", 8),
        ("llama.not_yet_invented", 0),
        ("prism.hadamard.version", 1),
        ("tokenizer.ggml.add_eos_token", True),
        ("tokenizer.ggml.normalizer.lowercase", True),
        ("tokenizer.ggml.suppress_tokens", [4]),
        ("rope_factors_long.weight", np.ones(8, "f")),
        ("rope_freqs.weight", np.ones(1, "f")),
        ("blk.0.attn_q.scale", np.ones(1, "f")),
        ("blk.0.attn_q_norm.weight", np.ones(16, "f")),
        ("blk.1.attn_norm.weight", np.ones(32, "f")),
        ("blk.0.attn_v.weight", np.ones((32, 32), "f")),
        ("blk.0.ffn_gate.weight", None),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_gguf_entry_that_llama_lacks_is_refused(example, gguf_file, name, value):
    with pytest.raises(ValueError, match=re.escape(name)):
        example("llama_files").open_model(str(gguf_file({name: value})))


def test_gguf_entries_that_change_nothing_are_accepted(example, gguf_file):
    harmless = {
        "general.name": "Tiny",
        "quantize.imatrix.file": "a",
        "llama.attention.causal": True,
        "llama.attention.key_length": 16,
        "llama.attention.sliding_window": 64,
        "llama.expert_count": 0,
        "llama.rope.scaling.type": "none",
        "llama.rope.scaling.factor": 4.0,
        "tokenizer.ggml.add_eos_token": False,
        "tokenizer.ggml.padding_token_id": 0,
    }
    read = example("llama_settings").read_settings
    changed = example("llama_files").open_model(str(gguf_file(harmless)))
    assert read(*changed[:2]) == read(*lf.load_gguf(gguf_file({})))


def test_attn_factor_scales_the_queries_and_the_keys(example, gguf_file):
    scaled = {
        name: 0.5 * WEIGHTS[name]
        for name in ("blk.0.attn_q.weight", "blk.0.attn_k.weight")
    }
    logits = llama_logits(example, gguf_file({"llama.rope.scaling.attn_factor": 0.5}))
    np.testing.assert_allclose(
        logits, llama_logits(example, gguf_file(scaled)), atol=1e-5
    )


def test_special_tokens_take_the_spaces_after_them_only_in_phi_3(example):
    vocabulary = example("vocabularies").Vocabulary
    plain, phi = vocabulary(SETTINGS), vocabulary(SETTINGS | {"general.name": "Phi-3"})
    assert phi.encode("</s>  a") == plain.encode("</s>a") != plain.encode("</s>  a")
    assert phi.encode("<s>  a") == plain.encode("<s>  a")


# Each template's text for the prompt "<é>".
TEMPLATES = {
    "{% if tools is not none or documents is not none %}tools{% endif %}.": ".",
    "{{ messages[0] | tojson }}": '{"role": "user", "content": "<é>"}',
    "{{ {'b': 1, 'a': 2} | tojson(indent=1, sort_keys=true) }}": '{\n "a": 2,\n "b": 1\n}',
    "{% for m in messages %}\n  {% generation %}\n{{ loop.index }}{{ m.content }}\n"
    "{% endgeneration %}\n{% break %}{% endfor %}": "1<é>\n",
    "{% set a = 1 %}{% generation %}{% set a = 2 %}{% endgeneration %}{{ a }}": "1",
    "{% if messages[0].role != 'user' %}{{ raise_exception('no') }}{% endif %}.": ".",
    "{{ bos_token + unk_token + eos_token }}{{ pad_token is defined }}": "<s><unk></s>False",
}


@pytest.mark.parametrize("template", TEMPLATES, ids=range(len(TEMPLATES)))
def test_a_chat_template_has_what_transformers_offers(example, template, monkeypatch):
    own = {"tokenizer.chat_template": template, "tokenizer.ggml.unknown_token_id": 0}
    vocabulary = example("vocabularies").Vocabulary(SETTINGS | own)
    monkeypatch.setattr(vocabulary, "encode", lambda text: [text])
    assert vocabulary.chat("<é>") == [1, TEMPLATES[template]]


@pytest.mark.parametrize(
    ("template", "words"),
    [
        ("{{ raise_exception('Roles must alternate') }}", "Roles must"),
        ("{% no %}", "'no'"),
    ],
)
def test_a_chat_template_that_fails_says_why(example, template, words):
    with pytest.raises(ValueError, match=f"the chat template failed: .*{words}"):
        example("chat_templates").render_chat(template, "a", {})


@pytest.fixture
def saved(tmp_path):
    """From a kind of model and its settings, to transformers' logits for one in tmp_path."""
    torch, transformers = map(require_module, ("torch", "transformers"))
    tokenizers = require_module("tokenizers")

    def save(kind, settings, edits=None):
        """`edits` then change config.json, and a None removes a key."""
        sizes = {"hidden_size": 32, "num_attention_heads": 2, "num_hidden_layers": 2}
        sizes |= {"vocab_size": 16, "bos_token_id": 1, "eos_token_id": 2}
        sizes |= {"intermediate_size": 64, "max_position_embeddings": 64}
        config = transformers.AutoConfig.for_model(kind, **sizes | settings)
        model = transformers.AutoModelForCausalLM.from_config(config)
        generator = torch.Generator().manual_seed(0)
        for parameter in model.parameters():
            parameter.data.normal_(0, 0.5, generator=generator)
        model.save_pretrained(tmp_path)
        config = json.loads((path := tmp_path / "config.json").read_text())
        for key, value in (edits or {}).items():
            config.pop(key) if value is None else config.update({key: value})
        path.write_text(json.dumps(config))

        numbers = {token: number for number, token in enumerate(TOKENS)}
        tokenizer = tokenizers.Tokenizer(tokenizers.models.BPE(numbers, []))
        tokenizer.post_processor = tokenizers.processors.TemplateProcessing(
            single="<s> $A", special_tokens=[("<s>", 1)]
        )
        tokenizer.enable_truncation(2)
        transformers.PreTrainedTokenizerFast(
            tokenizer_object=tokenizer,
            unk_token="<unk>",
            bos_token="<s>",
            eos_token="</s>",
        ).save_pretrained(tmp_path)

        def logits():
            model = transformers.AutoModelForCausalLM.from_pretrained(tmp_path)
            return model(torch.tensor([PROMPT])).logits[0].detach().numpy()

        return logits

    return save


LLAMA3 = {"rope_type": "llama3", "factor": 8.0, "original_max_position_embeddings": 32}
LLAMA3 |= {"low_freq_factor": 1.0, "high_freq_factor": 4.0}
BEFORE_5 = {"rope_parameters": None, "rope_theta": 50.0}


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("settings", "edits"),
    [
        ({"rope_parameters": {"rope_type": "default", "rope_theta": 50.0}}, {}),
        ({"rope_parameters": LLAMA3 | {"rope_theta": 50.0}}, {}),
        ({}, BEFORE_5 | {"rope_scaling": {"type": "linear", "factor": 4.0}}),
        ({}, dict.fromkeys(["rope_parameters", "num_key_value_heads", "rms_norm_eps"])),
        ({"attention_bias": True, "mlp_bias": True, "tie_word_embeddings": True}, {}),
        ({"head_dim": 8, "num_key_value_heads": 1}, {"tie_word_embeddings": True}),
    ],
)
def test_a_saved_llama_gives_the_logits_of_transformers(
    example, saved, tmp_path, settings, edits
):
    expected = saved("llama", settings, edits)()
    np.testing.assert_allclose(llama_logits(example, tmp_path), expected, atol=1e-4)


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("settings", "edits"),
    [
        ({"scale_attn_weights": False, "activation_function": "gelu_fast"}, {}),
        ({"scale_attn_by_inverse_layer_idx": True, "tie_word_embeddings": False}, {}),
        ({}, {"num_attention_heads": 4, "layer_norm_epsilon": None}),
    ],
)
def test_a_saved_gpt2_gives_the_logits_of_transformers(
    example, saved, tmp_path, settings, edits
):
    expected, gpt2 = saved("gpt2", settings, edits)(), example("gpt2")
    decoder = gpt2.Decoder(gpt2.open_model(str(tmp_path)), gpt2.fused("cpu"))
    np.testing.assert_allclose(decoder.logits(PROMPT), expected, atol=1e-4)


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("kind", "key", "value"),
    [
        ("llama", "hidden_act", "gelu"),
        ("llama", "attention_bias", True),
        ("llama", "rope_scaling", {"rope_type": "yarn", "factor": 2.0}),
        ("llama", "rope_parameters", {"rope_type": "dynamic", "factor": 2.0}),
        ("llama", "partial_rotary_factor", 0.5),
        ("llama", "sliding_window", 4),
        ("llama", "is_causal", False),
        ("llama", "quantization_config", {"quant_method": "fp8"}),
        ("gpt2", "activation_function", "gelu"),
        ("gpt2", "tie_word_embeddings", False),
        ("gpt2", "pruned_heads", {"0": [1]}),
    ],
)
def test_a_setting_of_a_config_that_is_lacking_is_refused(
    example, saved, tmp_path, kind, key, value
):
    saved(kind, {}, {key: value})
    words = value.get("rope_type", key) if isinstance(value, dict) else key
    with pytest.raises(ValueError, match=words):
        example({"llama": "llama_files"}.get(kind, kind)).open_model(str(tmp_path))


@pytest.mark.thorough
def test_a_saved_llama_is_prompted_as_by_transformers(example, saved, tmp_path):
    saved("llama", {})
    theirs = require_module("transformers").AutoTokenizer.from_pretrained(tmp_path)
    for template, text in TEMPLATES.items():
        turn = [{"role": "user", "content": "<é>"}]
        assert (
            theirs.apply_chat_template(turn, chat_template=template, tokenize=False)
            == text
        )

    def ours():
        return example("llama_files").open_model(str(tmp_path)).vocabulary

    assert ours().chat("abc") == theirs.encode("abc") == [1, 4, 5, 6]
    (tmp_path / "generation_config.json").write_text('{"eos_token_id": [2, 9]}')
    assert ours().endings == {2, 9}

    template = "{{ bos_token }}l{{ messages[0].content }}{{ eos_token }}"
    settings = json.loads((path := tmp_path / "tokenizer_config.json").read_text())
    named = [
        {"name": "rag", "template": "k"},
        {"name": "default", "template": template},
    ]
    for stored in template, named:
        path.write_text(json.dumps(settings | {"chat_template": stored}))
        assert ours().chat("abc") == [1, 15, 4, 5, 6, 2]
    (tmp_path / "chat_template.jinja").write_text("k" + template)
    assert ours().chat("abc") == [14, 1, 15, 4, 5, 6, 2]


def test_c_and_python_describe_a_file_alike(example, tmp_path):
    tensors = {name: np.ones((2, 3), name) for name in "efdbhiq"} | {
        name: (lf.empty((2, 256), name).numpy(), name) for name in {*TYPES} - {"q8_1"}
    }
    metadata = {"llama.a": -3, "llama.b": 1e-5, "llama.c": True, "llama.d": "text"}
    path = write_gguf(tmp_path / "m.gguf", tensors, metadata)
    description = example("llama_settings").c_description(*lf.load_gguf(path))
    source = r"""
    #include <stdio.h>
    #include "gguf.h"
    int main(int argc, char **argv) {
      gguf model = gguf_map(argv[argc - 1]);
      for (size_t at = 0; at < model.count; at++)
        printf("  {\"%s\", \"%s\"},\n", model.entries[at].name, model.entries[at].value);
    }
    """
    folder = EXAMPLES / "llama_c"
    program = tools.c_program(tmp_path, source, "-I", folder, folder / "gguf.c")
    assert description.endswith(f"= {{\n{tools.run(program, path)}}};\n")


@pytest.mark.thorough
def test_llama_in_c_runs_only_models_like_its_own(example, gguf_file, tmp_path):
    halves = {name: WEIGHTS[name].astype("e") for name in WEIGHTS if "norm" not in name}
    own = halves | {"rope_freqs.weight": np.ones(8, "f")}

    def llama(path):
        return example("llama").Llama(*lf.load_gguf(path), 32)

    llama(gguf_file(own)).export(package := tmp_path / "package")
    sources = shutil.copytree(EXAMPLES / "llama_c", package, dirs_exist_ok=True)
    program = tools.c_program(
        package, (sources / "main.c").read_text(), sources / "gguf.c"
    )

    answers = set()
    for path in (
        gguf_file(own),
        gguf_file(own | {"general.name": "Tiny"}, split_max_tensors=5),
        gguf_file(own | {"rope_freqs.weight": np.full(8, 9, "f")}),
    ):
        answers.add(answer := tools.run(program, path, 12, *PROMPT))
        assert [*map(int, answer.split())] == [*llama(path).generate(PROMPT, 12)]
    assert len(answers) == 2

    name = "blk.0.ffn_up.weight"
    for key, value, words in (
        (name, (halves[name].view("B"), "bf16"), r"bfloat16\[64, 32\], but .* float16"),
        (name, halves[name].reshape(32, 64), r"float16\[32, 64\], but"),
        (name, None, "missing"),
        ("blk.0.ffn_up.bias", np.ones(64, "f"), ".* without it"),
        ("llama.rope.freq_base", 500.0, "500, but .* without it"),
        ("llama.attention.layer_norm_rms_epsilon", 0.5, "0.5, but"),
    ):
        with pytest.raises(AssertionError, match=f"{key} is {words}"):
            tools.run(program, gguf_file(own | {key: value}), 1, 1)
    first = gguf_file(own, split_max_tensors=5)
    with pytest.raises(AssertionError, match="give its first part"):
        tools.run(program, max(first.parent.iterdir()), 1, 1)
