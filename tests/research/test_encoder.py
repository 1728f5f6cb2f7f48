"""The encoder's family, on a tiny model with random weights, so that nothing is downloaded."""

import json
import shutil

import pytest
import torch
from helpers import WORDS, corpus, prose, write
from transformers import AutoModel, AutoTokenizer, BertConfig, BertModel, BertTokenizer

import stylonet
from stylonet import Corpus, Document, InputError, attribute
from stylonet.features.encoder import Encoder


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    folder = tmp_path_factory.mktemp("encoder")
    vocabulary = dict.fromkeys(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ".", *WORDS])
    BertTokenizer(vocab={word: i for i, word in enumerate(vocabulary)}).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 48, "intermediate_size": 48, "num_attention_heads": 2}
    BertModel(BertConfig(vocab_size=len(vocabulary), num_hidden_layers=6, **sizes)).save_pretrained(
        folder
    )
    return folder


def alone(folder):
    return {"name": "encoder", "encoder": str(folder), "families": ["encoder"], "pretrained": False}


def test_a_vector_is_the_mean_of_the_whole_models_early_layers(tiny):
    text, longer = prose("Ash", 24), prose("Birch", 48)
    tokens = AutoTokenizer.from_pretrained(tiny)(text, return_tensors="pt")
    states = AutoModel.from_pretrained(tiny)(**tokens, output_hidden_states=True).hidden_states
    expected = torch.cat([states[layer][0].mean(dim=0) for layer in (1, 2, 4)]).tolist()
    table = stylonet.frequencies(Corpus([Document("a", text), Document("b", longer)]), alone(tiny))
    assert (table.loc["a"] / 1000).tolist() == pytest.approx(expected, abs=2e-3)


def test_it_learns_with_its_own_perceptron_and_records_its_revision(tiny, tmp_path):
    model = stylonet.fit(corpus(), alone(tiny))
    assert model.validation.scores["network"].correct == 12
    stylonet.save(model, tmp_path / "m")
    feature = json.loads((tmp_path / "m" / "model.json").read_bytes())["model"]["settings"][
        "feature"
    ]
    assert (feature["encoder"], len(feature["revision"])) == (str(tiny), 64)
    assert attribute(stylonet.load(tmp_path / "m"), corpus()) == attribute(model, corpus())


def test_it_is_style_with_one_more_family_and_a_sweep_encodes_once(
    tiny, command, letters, tmp_path, monkeypatch
):
    encoded, original = [], Encoder._mean_states
    monkeypatch.setattr(Encoder, "_mean_states", lambda e, s: encoded.extend(s) or original(e, s))
    shutil.copytree(tiny, tmp_path / "e")
    settings = (
        f"corpus={letters}",
        "feature=encoder",
        f"feature.encoder={tmp_path / 'e'}",
        "folds=2",
    )
    assert command("train", "-m", *settings, "seed=0,1", "hydra.sweep.dir=s") == 0
    assert len(encoded) == len(set(encoded)) == 14 * 12
    style = stylonet.fit(corpus(), folds=2).scorer.views
    assert stylonet.load(tmp_path / "s" / "0").scorer.views == (*style[:-1], "encoder", style[-1])


def test_pickled_weights_are_refused(tiny, tmp_path):
    folder = shutil.copytree(tiny, tmp_path / "e")
    torch.save(AutoModel.from_pretrained(tiny).state_dict(), folder / "pytorch_model.bin")
    (folder / "model.safetensors").unlink()
    with pytest.raises(InputError, match="with safetensors weights"):
        stylonet.fit(corpus(), alone(folder))


def test_a_models_own_code_is_never_run(tiny, tmp_path):
    folder = shutil.copytree(tiny, tmp_path / "e")
    write(folder / "own.py", f"open({str(tmp_path / 'ran')!r}, 'w')")
    config = {
        "model_type": "own",
        "auto_map": {"AutoConfig": "own.Config", "AutoModel": "own.Model"},
    }
    write(folder / "config.json", json.dumps(config))
    with pytest.raises(InputError, match="no code of its own"):
        stylonet.fit(corpus(), alone(folder))
    assert not (tmp_path / "ran").exists()


def test_other_weights_than_were_recorded_are_refused(tiny):
    with pytest.raises(InputError, match="other weights"):
        stylonet.fit(corpus(), alone(tiny) | {"revision": "0" * 64})
