import gzip
import unicodedata

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from semgauge.spec.errors import InputError
from semgauge.text import read_text, segment
from semgauge.text.reading import files

CLEAN = "Renée ate a crêpe.\n\nThen she left.\n"


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt", b"\xef\xbb\xbf" + CLEAN.encode()),
        ("a.txt", CLEAN.replace("\n", "\r\n").encode()),
        ("a.txt", CLEAN.replace("\n", "\r").encode()),
        ("a.txt", unicodedata.normalize("NFD", CLEAN).encode()),
        ("a.TXT.GZ", gzip.compress(CLEAN.encode(), mtime=0)),
    ],
)
def test_a_file_as_people_save_it(name, data, tmp_path):
    (tmp_path / name).write_bytes(data)
    assert read_text(tmp_path / name) == CLEAN


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.txt", b"", "empty"),
        ("a.txt", " \n\t\ufeff\u200b".encode(), "white space only"),
        ("a.txt", b"%PDF-1.4\n1 0 obj", "PDF"),
        ("a.docx", b"PK\x03\x04\x14\x00", "Word"),
        ("a.doc", b"\xd0\xcf\x11\xe0\xa1\xb1", "Word"),
        ("a.rtf", b"{\\rtf1 Hello.}", "RTF"),
        ("a.txt", CLEAN.encode("utf-16"), "UTF-16"),
        ("a.txt", "Plain.".encode("utf-16-le"), "UTF-16"),
        ("a.txt", CLEAN.encode("cp1252"), "byte 4 is not UTF-8"),
        ("a.txt.gz", gzip.compress(CLEAN.encode(), mtime=0)[:-9], "damaged gzip"),
        ("a.md", b"```\ncode\n```\n", "only code"),
        ("a.md", b"Kept.\n\n" + b"> " * 100 + b"Deep.", "nested too deeply"),
    ],
)
def test_what_is_not_text_is_named(name, data, cause, tmp_path):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=cause) as caught:
        read_text(tmp_path / name)
    assert str(caught.value).startswith(str(tmp_path / name))


def test_the_limit_applies_to_what_gzip_unpacks(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_TEXT_BYTES", 1000)
    (tmp_path / "a.gz").write_bytes(gzip.compress(b"a " * 501))
    with pytest.raises(InputError, match="longer than the limit"):
        read_text(tmp_path / "a.gz")


MARKDOWN = """---
title: Not prose
---
Harbour news
============
The **harbour** was [closed](https://example.org/a.B?c) for
the _winter_. Run `ice --check` &amp; wait.![badge](b.svg)

## What to do
* Go to Narvik
  1. Take warm clothes
- [x] Tell the crew

> Spring will come.

~~~sh
echo One. Two.
~~~

    indented. Code.

<!-- a comment -->
<p align="center">Safe <b>travels</b></p><script>alert(1)</script>

| Port | State |
|---|---|
| Oslo | open |
"""


def test_markdown_gives_its_prose(tmp_path):
    (tmp_path / "a.md").write_text(MARKDOWN)
    assert segment(read_text(tmp_path / "a.md")) == [
        "Harbour news", "The harbour was closed for the winter.", "Run ice --check & wait.",
        "What to do", "Go to Narvik", "Take warm clothes", "Tell the crew", "Spring will come.",
        "Safe travels", "Port, State", "Oslo, open",
    ]  # fmt: skip


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(
        st.sampled_from([*MARKDOWN.split(" "), "\n\n<div><![", "<!", "<?", "&#0;", "\n", "\n\n"])
    )
)
def test_any_markdown_gives_text_or_a_message(tmp_path, pieces):
    (tmp_path / "a.md").write_text("".join(pieces))
    try:
        assert read_text(tmp_path / "a.md").strip()
    except InputError as error:
        assert "a.md" in str(error)
