import pytest

from tiny import write_bert, write_nli


@pytest.fixture(scope="session")
def bert(tmp_path_factory):
    return write_bert(tmp_path_factory.mktemp("bert"))


@pytest.fixture(scope="session")
def nli(tmp_path_factory):
    return write_nli(tmp_path_factory.mktemp("nli"))


@pytest.fixture(scope="session")
def sentence_model(bert, tmp_path_factory):
    """As sentence-transformers saves one, with a pooling and a last step of its own."""
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer import modules

    folder = tmp_path_factory.mktemp("sentences")
    steps = [modules.Transformer(str(bert)), modules.Pooling(16, "cls"), modules.Normalize()]
    SentenceTransformer(modules=steps).save(str(folder), create_model_card=False)
    return folder
