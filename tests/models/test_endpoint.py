"""Text and key go to the named address alone, and no failure passes for an answer."""

import json
import threading
import traceback

import pytest

from semgauge.spec.errors import InputError
from semgauge.text.models.endpoint import Endpoint, concurrently

KEY = "sk-Zq81xw0PLm4Tr7Yb22"
FINE = {"fine": True}


def endpoint(url, key=KEY, **options):
    return Endpoint(url, "/route", key, "SOME_KEY", **options)


def failure(url, key=KEY, **options):
    """All that a traceback would show."""
    with pytest.raises(InputError) as caught:
        endpoint(url, key, **options).post({})
    return "".join(traceback.format_exception(caught.value))


@pytest.mark.parametrize("ending", ["", "/", "/v1", "/v1/", "/v1/route"])
def test_a_url_is_taken_as_people_write_it(ending, serve):
    api = serve(lambda request: FINE)
    given = endpoint(api.url.removesuffix("/v1") + ending + "?api-version=1")
    assert given.post({}) == FINE
    assert api.asked[0].path == "/v1/route?api-version=1"
    assert given.hash == endpoint(api.url).hash


def test_only_our_own_variable_gives_a_key(serve, monkeypatch):
    api = serve(lambda request: FINE)
    monkeypatch.setenv("OPENAI_API_KEY", "another")
    endpoint(api.url, None).post({})
    monkeypatch.setenv("SOME_KEY", KEY + "\n")
    endpoint(api.url, None).post({})
    assert [a.headers["Authorization"] for a in api.asked] == [None, f"Bearer {KEY}"]


def test_a_passing_failure_is_tried_again_after_the_time_asked_for(serve):
    replies = [(429, {}, {"Retry-After": 3}), (503, {}, {}), (429, {}, {"Retry-After": 999}), FINE]
    assert endpoint(serve(lambda request: replies.pop(0)).url).post({}) == FINE
    assert serve.waits == [3, 2, 60]


def silence(handler):
    handler.rfile.read()  # Until the client leaves.


def trickle(handler):
    handler.send_response(200)
    handler.end_headers()
    while not threading.Event().wait(0.01):
        handler.wfile.write(b" ")


@pytest.mark.parametrize(
    ("reply", "tries", "words"),
    [
        ((429, FINE, {}), 5, "status 429"),
        (silence, 2, "no answer in 0.05 s"),
        (trickle, 2, "no answer in 0.05 s"),
        (lambda handler: None, 5, "broke off"),
        ((200, b"1", {"Content-Length": 12}), 5, "broke off"),
        ((200, b"<html>", {}), 1, "not JSON"),
        ((200, b"[" * 1_000_000, {}), 1, "not JSON"),
        ((404, {"error": {"message": "no such model"}}, {}), 1, "status 404: no such model"),
    ],
)
def test_a_failure_is_an_error_that_names_it(reply, tries, words, serve):
    api = serve(lambda request: reply)
    assert words in failure(api.url, timeout=0.05 if "0.05" in words else 30)
    assert len(serve.waits) == tries - 1


@pytest.mark.parametrize("status", [200, 302, 400, 401, 404, 429, 500])
@pytest.mark.parametrize("echo", [KEY, f"{KEY[:9]}***{KEY[-2:]}", f'"Bearer {KEY}"'])
@pytest.mark.parametrize("place", ["header", "query", "path"])
def test_no_message_repeats_a_key(status, echo, place, serve):
    body = json.dumps({"error": {"message": f"bad key {echo}"}}).encode()
    api = serve(lambda request: (status, body[:-1] if status == 200 else body, {"Location": KEY}))
    url = api.url + {"header": "", "query": f"?key={KEY}", "path": f"/{KEY}"}[place]
    assert "Zq81" not in failure(url, KEY if place == "header" else "")


@pytest.mark.parametrize(
    ("form", "key"),
    [
        ("http://me:{key}@{host}", ""),
        ("http://{host}:{key}", ""),
        ("{host}/?key={key}", ""),
        ("http://{host}/a b?key={key}", ""),
        ("http://{host}", KEY + "\nx"),
    ],
)
def test_nor_does_one_about_a_bad_url_or_key(form, key, serve):
    api = serve(lambda request: FINE)
    assert "Zq81" not in failure(form.format(host=api.url.split("/")[2], key=KEY), key)
    assert not api.asked


@pytest.mark.parametrize("status", [301, 302, 307, 308])
def test_a_redirect_is_not_followed(status, serve):
    other = serve(lambda request: FINE)
    assert "redirects" in failure(serve(lambda request: (status, {}, {"Location": other.url})).url)
    assert not other.asked


def test_a_proxy_is_not_shown_plain_text(serve, monkeypatch):
    proxy, api = serve(lambda request: {}), serve(lambda request: FINE)
    for name in ("http_proxy", "https_proxy", "all_proxy"):
        monkeypatch.setenv(name, proxy.url.removesuffix("/v1"))
    monkeypatch.setenv("no_proxy", "")
    assert endpoint(api.url).post({}) == FINE
    assert not proxy.asked


def test_work_is_concurrent_after_the_first_item_and_stays_in_order():
    meeting = threading.Barrier(4, timeout=30)

    def work(n):
        if n:
            meeting.wait()
        return -n

    assert list(concurrently(work, range(9))) == [-n for n in range(9)]
