import hashlib
import io
import json
import lzma
import os
import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from data import public, sets
from data.fetch import fetch
from data.rows import DataError, bank, calibration, read_rows


def wordings(rows):
    return {sets.wording(row.text) for row in rows} - {""}


def test_the_bank_trains_on_nothing_that_is_held_out():
    training = sets.training_rows("bank")
    assert not wordings(training) & wordings([*sets.testing_rows("bank"), *calibration()])
    assert len(training) > 0.9 * len(bank())
    parts = [training, sets.testing_rows("bank-fit"), sets.testing_rows("bank-report")]
    families = [{row.family or row.text for row in part} for part in parts]
    assert sum(map(len, families)) == len(set.union(*families))


@pytest.mark.skipif(not os.environ.get("GEOTUTOR_DATA"), reason="needs the public sets, named by GEOTUTOR_DATA")
def test_no_training_text_matches_a_public_test_text_once_numbers_are_masked():
    tests = {name: sets.testing_rows(name) for name in sets.PUBLIC_TESTS}
    held_out = wordings(row for rows in tests.values() for row in rows)
    for name in ["bank", *sets.PUBLIC_TRAINING]:
        assert not wordings(sets.training_rows(name)) & held_out, name
    assert (
        not wordings([*calibration(), *sets.testing_rows("bank-fit"), *sets.testing_rows("math23k-valid")]) & held_out
    )
    sizes = {"geometryqa": 280, "math23k": 1000, "ape210k-geometry": 810, "asdiv-geometry": 88, "dmath-geometry": 380}
    assert {name: len(tests[name]) for name in sizes} == sizes


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("GEOTUTOR_DATA", str(tmp_path))

    def write(name, text):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / f"{name}.xz").write_bytes(lzma.compress(text.encode()))

    return write


def test_math23k_is_objects_end_to_end_and_its_training_split_is_what_the_others_leave(folder):
    records = [{"id": str(n), "original_text": f"题{n}", "equation": "x=1", "ans": "2((1)/(4))"} for n in (1, 2, 3)]
    folder("math23k/Math_23K.json", "\n".join(json.dumps(record, indent=1) for record in records))
    folder("math23k/math23k_test.json", json.dumps(records[0]))
    folder("math23k/valid23k_processed.json", json.dumps([{"id": 2}]))
    folder("math23k/english_mwp.json", json.dumps(["a", "b", "It is ( 3 / 4 ) m , or 75 % ."]))
    assert [(row.text, row.answers[0].value) for row in public.math23k("train")] == [("题3", 2.25)]
    assert public.math23k_in_english(public.math23k_records("train"))[0].text == "It is 3/4 m, or 75%."


def test_gsm8k_steps_become_one_equation(folder):
    answer = "Half is <<12/2=6>>6.\nIn all <<12+6=18>>18.\n#### 1,800"
    folder("gsm8k/train.jsonl", json.dumps({"question": "q", "answer": answer}))
    (row,) = public.gsm8k("train")
    assert (row.equation, row.answers[0].value) == ("12+(12/2)", 1800)


def test_a_missing_set_says_how_to_get_it(folder):
    with pytest.raises(DataError, match="geotutor data fetch"):
        public.svamp()


@pytest.mark.parametrize(
    "line, complaint", [("{", "not JSON"), ("[]", '"text"'), ('{"text": "a"}', '"tree" or "answers"')]
)
def test_a_bad_row_is_named_by_its_line(tmp_path, line, complaint):
    path = tmp_path / "rows.jsonl"
    path.write_text(f'\ufeff{{"text": "a", "tree": "1"}}\r\n\r\n{line}', encoding="utf-8")
    with pytest.raises(DataError, match=f"line 3: .*{complaint}"):
        read_rows(path)


def test_fetch_checks_hashes_and_gets_only_what_is_missing(tmp_path):
    served = tmp_path / "served" / "owner" / "repo" / "abc"
    served.mkdir(parents=True)
    (served / "plain.json").write_bytes(b"plain")
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as bundle:
        bundle.writestr("inner/zipped.json", b"zipped")
    (served / "bundle.zip").write_bytes(archive.getvalue())
    sources, out = tmp_path / "sources.tsv", tmp_path / "out"
    rows = [("a/plain.xz", "plain.json", "-", b"plain"), ("b/zipped.xz", "bundle.zip", "inner/zipped.json", b"zipped")]
    lines = [
        f"{name}\towner/repo\tabc\t{path}\t{member}\t{hashlib.sha256(body).hexdigest()}"
        for name, path, member, body in rows
    ]
    sources.write_text("\n".join(["file\trepo\tcommit\tpath\tzip_member\tsha256", *lines]), encoding="utf-8")

    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "served")) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        mirror = f"http://127.0.0.1:{server.server_port}"
        assert list(fetch(out, mirror, sources)) == [("a/plain.xz", True), ("b/zipped.xz", True)]
        assert lzma.decompress((out / "b/zipped.xz").read_bytes()) == b"zipped"
        (out / "b/zipped.xz").write_bytes(b"damaged")
        assert list(fetch(out, mirror, sources)) == [("a/plain.xz", False), ("b/zipped.xz", True)]

        (out / "a/plain.xz").unlink()
        (served / "plain.json").write_bytes(b"tampered")
        with pytest.raises(DataError, match="SHA-256"):
            list(fetch(out, mirror, sources))
        assert not (out / "a/plain.xz").exists()
        server.shutdown()
