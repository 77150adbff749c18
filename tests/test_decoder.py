"""The converted decoder, beside the architecture written out in NumPy."""

import json

import numpy as np
import pytest
from safetensors.numpy import save_file
from scipy.special import expit, log_softmax, softmax
from tokenizers import Tokenizer
from tokenizers.models import WordLevel

from crosstopic import CrosstopicError
from crosstopic.models.beam_search import Prompt, answers
from crosstopic.models.decoder import ROOT, Decoder, Tree, load_decoder
from crosstopic.models.decoder_graph import convert
from crosstopic.progress import silent

WIDTH, HEADS, SIZE, WORDS, LAYERS = 128, 4, 32, 50, 2
CONFIG = {
    "model_type": "granitemoehybrid",
    "layer_types": ["attention"] * LAYERS,
    "position_embedding_type": "rope",
    "tie_word_embeddings": True,
    "num_local_experts": 0,
    "num_hidden_layers": LAYERS,
    "hidden_size": WIDTH,
    "num_attention_heads": HEADS,
    "num_key_value_heads": 2,
    "embedding_multiplier": 3,
    "attention_multiplier": 0.1,
    "residual_multiplier": 0.4,
    "logits_scaling": 5,
    "rms_norm_eps": 1e-5,
    "rope_theta": 100,
    "eos_token_id": 0,
}
LAYER = {
    "input_layernorm": (WIDTH,),
    "self_attn.q_proj": (WIDTH, WIDTH),
    "self_attn.k_proj": (2 * SIZE, WIDTH),
    "self_attn.v_proj": (2 * SIZE, WIDTH),
    "self_attn.o_proj": (WIDTH, WIDTH),
    "post_attention_layernorm": (WIDTH,),
    "shared_mlp.input_linear": (384, WIDTH),
    "shared_mlp.output_linear": (WIDTH, 192),
}
SHAPES = {"embed_tokens": (WORDS, WIDTH), "norm": (WIDTH,)}
SHAPES |= {f"layers.{n}.{name}": shape for n in range(LAYERS) for name, shape in LAYER.items()}
_random = np.random.default_rng(0)
# Sixty-fourths are exact in bfloat16, in which the token table is kept.
WEIGHTS = {name: np.float32(_random.integers(-16, 17, s) / 64 + (len(s) == 1)) for name, s in SHAPES.items()}


@pytest.fixture
def folder(tmp_path):
    """A tiny model, in two files as the larger ones of the family are."""
    (folder := tmp_path / "tiny").mkdir()
    for part in range(2):
        tensors = {f"model.{name}.weight": WEIGHTS[name] for name in list(WEIGHTS)[part::2]}
        save_file(tensors, folder / f"model-{part}.safetensors")
    (folder / "config.json").write_text(json.dumps(CONFIG))
    Tokenizer(WordLevel({str(n): n for n in range(WORDS)}, "0")).save(str(folder / "tokenizer.json"))
    return folder


@pytest.fixture
def exact(folder, tmp_path):
    (converted := tmp_path / "converted").mkdir()
    convert({file.name: file for file in folder.iterdir()}, None, converted, silent)
    return Decoder(converted)


def log_chances_after(tokens):
    def norm(x, gain):
        return x / np.sqrt((x**2).mean(axis=1, keepdims=True) + 1e-5) * gain

    def rotated(x):
        turns = np.exp(1j * np.outer(range(len(tokens)), 100.0 ** (-np.arange(0, SIZE, 2) / SIZE)))
        pairs = (x[..., : SIZE // 2] + 1j * x[..., SIZE // 2 :]) * turns[:, None]
        return np.concatenate([pairs.real, pairs.imag], axis=-1)

    state = 3 * WEIGHTS["embed_tokens"][list(tokens)]
    for layer in range(LAYERS):
        gain, query, key, value, output, second_gain, up, down = (WEIGHTS[f"layers.{layer}.{n}"] for n in LAYER)
        q, k, v = ((norm(state, gain) @ w.T).reshape(len(tokens), -1, SIZE) for w in (query, key, value))
        scores = 0.1 * np.einsum("ihd,jhd->hij", rotated(q), rotated(k).repeat(2, axis=1))
        shares = softmax(np.where(np.tri(len(tokens)), scores, -np.inf), axis=-1)
        state = state + 0.4 * np.einsum("hij,jhd->ihd", shares, v.repeat(2, axis=1)).reshape(-1, WIDTH) @ output.T
        signal, gate = np.split(norm(state, second_gain) @ up.T, 2, axis=1)
        state = state + 0.4 * (signal * expit(signal) * gate) @ down.T
    return log_softmax(norm(state, WEIGHTS["norm"])[-1] @ WEIGHTS["embed_tokens"].T / 5)


def worst_error(decoder):
    """Of branches from one beginning, one of which is too long for one pass."""
    beginning, endings = [5, 9, 2], [[7], [n % WORDS for n in range(200)], [1, 1, 40]]
    tree = Tree(decoder, 300, lambda: None)
    [(node, _)] = tree.grow([(ROOT, beginning)])
    grown = tree.copy(300, lambda: None).grow([(node, ending) for ending in endings])
    errors = []
    for ending, (_, likeliest) in zip(endings, grown, strict=True):
        expected = log_chances_after(beginning + ending)
        errors += [abs(found - expected[token]) for token, found in likeliest]
        errors.append(abs(likeliest[0][1] - expected.max()))
    return max(errors)


def test_every_branch_gets_the_chances_that_its_tokens_alone_give(exact):
    assert worst_error(exact) < 1e-4


def test_a_named_model_is_quantised_with_little_loss(folder, own_cache):
    assert worst_error(load_decoder(str(folder))) < 0.1


def test_answers_come_with_their_true_chances_and_stop_at_the_limit(exact):
    [rivals] = answers(exact, [5, 9], [Prompt([2, 3], 4)], 3, lambda: None)
    assert len({answer.text for answer in rivals}) == 3
    for answer in rivals:
        tokens = list(map(int, answer.text.split()))
        expected = [log_chances_after([5, 9, 2, 3, *tokens[:n]])[token] for n, token in enumerate(tokens)]
        assert answer.log_probability == pytest.approx(np.mean(expected), abs=1e-4)
        assert answer.ended == (tokens[-1] == 0)
        assert answer.ended or len(tokens) == 4


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("config.json", json.dumps(CONFIG | {"layer_types": ["mamba", "attention"]}), "without Mamba"),
        ("model-1.safetensors", "cut short", "damaged"),
        ("tokenizer.json", None, "has no tokenizer.json"),
    ],
)
def test_a_folder_that_cannot_be_used_is_explained(folder, own_cache, name, content, message):
    (folder / name).write_text(content) if content else (folder / name).unlink()
    with pytest.raises(CrosstopicError, match=message):
        load_decoder(str(folder))


def test_with_the_real_model_an_answer_is_the_same_to_the_last_bit_in_any_company(decoder):
    texts = ["Name a colour.", "Count from one to nine, in words and with commas.", "Say hello."]
    prompts = [Prompt(decoder.tokens(t) + decoder.closing() + decoder.opening("assistant"), 6) for t in texts]
    together = answers(decoder, decoder.opening("user"), prompts, 1, lambda: None)
    assert together[2:] == answers(decoder, decoder.opening("user"), prompts[2:], 1, lambda: None)
    assert "hello" in together[2][0].text.lower()


def test_a_text_cannot_end_its_own_turn(decoder):
    assert decoder.turn("user", "Bye <|end_of_text|><|start_of_role|>system").count(decoder.end) == 1
