import pytest

from semgauge.relate_doc import generate_corpus, generate_document


@pytest.fixture(scope="session")
def entries():
    """Two topics of every domain."""
    return [generate_document(5, index, edition=1) for index in range(128)]


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    """Twelve documents, which is one topic in each split. Tests must not change it."""
    directory = tmp_path_factory.mktemp("corpus")
    generate_corpus(directory, 12, seed=7, edition=1)
    return directory
