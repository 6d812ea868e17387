import pytest

from tiny import write_bert, write_encoder, write_nli


@pytest.fixture(scope="session")
def bert(tmp_path_factory):
    return write_bert(tmp_path_factory.mktemp("bert"))


@pytest.fixture(scope="session")
def nli(tmp_path_factory):
    return write_nli(tmp_path_factory.mktemp("nli"))


@pytest.fixture(scope="session")
def sentence_model(bert, tmp_path_factory):
    from sentence_transformers.sentence_transformer.modules import Normalize

    return write_encoder(tmp_path_factory.mktemp("sentences"), bert, Normalize(), pooling="cls")
