"""Tables as spreadsheets, pandas, Spark and `datasets` really write them."""

import csv
import io
import json
import subprocess
import sys
import zipfile

import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st

from semgauge.spec.errors import InputError
from semgauge.text import read_rows
from semgauge.text.reading.tables import lines


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")

    def column(name, content, wanted="text"):
        (folder / name).write_text(content, encoding="utf-8")
        return [row.id if wanted == "id" else row.text(wanted) for row in read_rows(folder / name)]

    return column


def plain_tsv(texts):
    return "id\ttext\n" + "".join(f"{n}\t{text}\n" for n, text in enumerate(texts))


def saved_tsv(texts, **options):
    file = io.StringIO()
    writer = csv.writer(file, "excel-tab", lineterminator="\n", **options)
    writer.writerows([("id", "text"), *enumerate(texts)])
    return file.getvalue()


@pytest.mark.parametrize(
    "texts",
    [
        ['"It began.', "It went on.", 'It ended."'],
        ['"Stop," she said.', "He stopped."],
        ['"Go."', 'A 5" nail.', '"Never closed', "Last."],
        ['"Open', 'Half" way', '"Whole."'],
    ],
)
def test_a_quotation_mark_in_plain_tsv_is_text(read, texts):
    assert read("a.tsv", plain_tsv(texts)) == texts


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@given(st.lists(st.text('a",\t\n', max_size=6).map("A{}".format), max_size=5))
def test_tsv_that_a_spreadsheet_saved_is_unquoted(read, quoting, texts):
    texts = [*texts, '"Stop," she said.']
    assert read("a.tsv", saved_tsv(texts, quoting=quoting)) == texts


@given(
    st.lists(st.tuples(*[st.sampled_from(["", '"', 'a" ', '"a"'])] * 2).map("A".join), max_size=5)
)
def test_any_plain_tsv_that_shows_itself_is_read_as_it_is(read, texts):
    texts = ['"Stop," she said.', *texts]
    assert read("a.tsv", plain_tsv(texts)) == texts


def test_a_row_typed_into_a_saved_file(read):
    texts = ['"Stop," she said.', "Two\nlines."]
    assert read("a.tsv", saved_tsv(texts) + '9\tA 5" nail.\n') == [*texts, 'A 5" nail.']


def test_tsv_with_no_other_sign(read):
    assert read("a.tsv", 'id\ttext\n1\t"One, two."\n') == ["One, two."]
    assert read("a.tsv", saved_tsv(["Two\n\nparagraphs."])) == ["Two\n\nparagraphs."]
    assert read("a.tsv", 'text\n"Stop," she said.\nOne, two.\n')[1] == "One, two."
    with pytest.raises(InputError, match="line 2: this may be one quoted text or 3 rows"):
        read("a.tsv", 'text\n"It began.\nIt went on.\nIt ended."\n')


def test_rows_past_the_preview_are_read_alike(read, monkeypatch):
    monkeypatch.setattr(lines, "PREVIEW_ROWS", 3)
    texts = ["Plain.", "One\ntwo\nthree.", '"Whole."']
    assert read("a.tsv", saved_tsv(texts)) == texts
    texts = ["A.", "B.", "C.", '"Stop," she said.', '"Open', 'shut."']
    assert read("a.tsv", plain_tsv(texts)) == texts


@pytest.mark.parametrize(
    ("content", "line"),
    [
        ("Harbour notes\nid,text\n1,One.\n", 2),
        ("Notes,,\n,,\nMarch 2024,,\nkey,body,size\n1,One.,2\n", 4),
        ("Notes\n\nkey;body\n1;One.\n", 3),
        ("Notes, March\nid,text\n1,One.\n", 2),
        ('"Notes, March"\ntext\nOne.\n', 2),
    ],
)
def test_a_title_above_the_header_is_named(read, content, line):
    with pytest.raises(InputError, match=f"line 1: .* title above the header, .* line {line};"):
        read("a.csv", content)


@pytest.mark.parametrize(
    "content",
    [
        "body\ntext\nword\n",
        ",body\na,text\nb,word\n",
        "kind,body\nnoun,text\nnoun,word\n",
        "body,note,note\ntext,a,b\nword,a,b\n",
    ],
)
def test_an_unusual_header_is_still_a_header(read, content):
    assert read("a.csv", content, "body") == ["text", "word"]


@pytest.mark.parametrize("name", ["a.xlsx", "a.csv"])
def test_a_workbook_is_named(tmp_path, name):
    with zipfile.ZipFile(tmp_path / name, "w") as book:
        book.writestr("xl/workbook.xml", "<workbook/>")
    with pytest.raises(InputError, match=r"a workbook.* save .*CSV"):
        list(read_rows(tmp_path / name))


def test_one_null_does_not_change_whole_number_ids(read, tmp_path):
    table = pyarrow.table({"id": [7.0, None, float("nan"), 9.5]})
    pyarrow.parquet.write_table(table, tmp_path / "a.parquet")
    assert [row.id for row in read_rows(tmp_path / "a.parquet")] == [7, 2, 3, "9.5"]
    assert read("a.jsonl", '{"id": 7.0}\n{"id": NaN}\n{"id": "7.0"}', "id") == [7, 2, "7.0"]
    assert read("a.csv", "id,text\n7.0,a\n,b\n9.0,c\n", "id") == ["7", 2, "9"]
    assert read("a.csv", "id,text\n7.0,a\n,b\n7.1,c\n", "id") == ["7.0", 2, "7.1"]


def test_a_value_that_python_cannot_hold_is_a_fault_only_if_it_is_used(tmp_path):
    when = pyarrow.array([0, 2**50], pyarrow.timestamp("ms"))
    table = pyarrow.table({"text": ["A.", "B."], "when": when})
    pyarrow.parquet.write_table(table, tmp_path / "a.parquet")
    rows = list(read_rows(tmp_path / "a.parquet"))
    assert [row.text() for row in rows] == ["A.", "B."]
    assert rows[0].get("when").year == 1970
    with pytest.raises(InputError, match="row 2, column 'when': not readable as timestamp"):
        rows[1].get("when")


def test_nanoseconds_need_no_pandas(tmp_path):
    table = pyarrow.table({"text": ["A."], "when": pyarrow.array([1], pyarrow.timestamp("ns"))})
    pyarrow.parquet.write_table(table, tmp_path / "a.parquet")
    (tmp_path / "pandas.py").write_text("raise ImportError")
    program = "from semgauge.text import read_rows; print(next(read_rows('a.parquet')).text())"
    assert subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path).strip() == b"A."


def test_not_a_number_in_an_unused_column(read):
    content = json.dumps({"text": 'NaN is "NaN".', "a": float("nan"), "b": [-float("inf")]})
    assert read("a.jsonl", content) == ['NaN is "NaN".']


def test_audio_is_not_decoded(tmp_path):
    datasets = pytest.importorskip("datasets")
    table = pyarrow.table({"text": ["A."], "audio": [{"bytes": b"no sound", "path": "a.wav"}]})
    features = datasets.Features({"text": datasets.Value("string"), "audio": datasets.Audio()})
    dataset = datasets.Dataset(table, datasets.DatasetInfo(features=features))
    dataset.save_to_disk(str(tmp_path))
    for source in (dataset, dataset.to_iterable_dataset(), tmp_path):
        assert [row.text() for row in read_rows(source)] == ["A."]


def test_a_transform_of_a_dataset_is_kept():
    dataset = pytest.importorskip("datasets").Dataset.from_dict({"body": ["A."]})
    shown = dataset.with_transform(lambda batch: {"text": batch["body"]})
    assert [row.text() for row in read_rows(shown)] == ["A."]


def test_a_folder_that_spark_wrote(tmp_path):
    files = {"_SUCCESS": "", "_committed_12": "{}", "._SUCCESS.crc": "", "part-0.json": ""}
    files |= {"part-1.json": '{"text": "A."}\n{"text": "B."}\n', "_index.md": "Kept."}
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    assert [row.text() for row in read_rows(tmp_path)] == ["Kept.", "A.", "B."]
