import base64
import struct
from dataclasses import replace

import pytest

from tests.mind.scripted import error, garbage, hang, raw
from uoplugin.errors import UserError
from uoplugin.home.folders import Home
from uoplugin.home.settings import EmbeddingSettings, MindSettings
from uoplugin.mind.models.embeddings import Embeddings


@pytest.fixture
def embed(server, tmp_path):
    settings = EmbeddingSettings(model="mini", base_url=server.url)
    return Embeddings(settings, Home(tmp_path))


def vectors(*embeddings):
    return raw({"data": [{"embedding": each} for each in embeddings]})


def test_vectors_come_in_the_order_of_the_texts_in_either_format(server, embed):
    packed = base64.b64encode(struct.pack("<2f", 0.5, -2)).decode()
    server.queue(
        raw({"data": [{"index": 1, "embedding": packed}, {"index": 0, "embedding": [1, 0]}]})
    )
    assert list(map(list, embed(["a", "b"]))) == [[1, 0], [0.5, -2]]
    (request,) = server.requests
    assert request.path == "/v1/embeddings"
    assert (request.body["model"], request.body["input"]) == ("mini", ["a", "b"])


@pytest.mark.parametrize(
    "reply",
    [
        garbage(),
        vectors([1]),
        vectors([1], [1, 2]),
        vectors([], []),
        vectors([[1]], [[1]]),
        vectors([1], [float("nan")]),
        vectors([1], [10**400]),
        vectors([1], "AAA"),
        vectors([1], None),
        raw({"data": [1, 2]}),
    ],
)
def test_anything_but_a_vector_for_each_text_is_refused(server, embed, reply):
    server.queue(reply)
    with pytest.raises(UserError, match=r"vector for each text\. Check embeddings\.model"):
        embed(["a", "b"])


def test_a_refusal_names_the_setting_to_mend(server, embed):
    server.queue(error(401))
    with pytest.raises(UserError, match=r"embeddings\.api_key_file"):
        embed(["a"])


def test_a_question_waits_no_longer_than_its_patience(server, embed):
    server.queue(hang())
    with pytest.raises(UserError, match=r"did not answer within 0\.1 s"):
        embed(["a"], 0.1)


def test_by_default_no_more_is_sent_in_an_hour_than_the_mind_may_spend(server, tmp_path):
    now, settings = 0, EmbeddingSettings(model="mini", base_url=server.url)
    assert settings.tokens_an_hour == MindSettings(model="").tokens_an_hour
    embed = Embeddings(replace(settings, tokens_an_hour=100), Home(tmp_path), lambda: now)
    server.queue(vectors([1]), vectors([2]))
    embed(["word " * 60])
    for text in "word " * 60, "word":
        with pytest.raises(UserError, match=r"embeddings\.tokens_an_hour \(100\)"):
            embed([text])
    now = 3600
    assert embed(["word " * 60]) == [[2]] and len(server.requests) == 2
