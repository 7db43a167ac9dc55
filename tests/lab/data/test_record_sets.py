from collections import Counter, defaultdict
from pathlib import Path

from stand_ins import SROIE_TEST_IDS, write_record_sets

from pagegraph.entities.labels import COLUMN_TYPES, KINDS
from pagegraph.lab.data.alignment import align
from pagegraph.lab.data.formats import import_corpus
from pagegraph.lab.data.formats.gold_lines import gold_lines
from pagegraph.lab.data.formats.record_sets import ALL_LABELS, RECEIPT_LABELS, SETS, read_record_sets, set_of

LABELS = Path(__file__).parents[3] / RECEIPT_LABELS


def test_the_receipt_labels_are_well_formed():
    lines = list(gold_lines(LABELS).values())
    assert len({line.id for line in lines}) == len(lines) == 249
    assert {line.kind for line in lines} <= set(KINDS)
    assert {label for line in lines for label in line.fields} <= set(ALL_LABELS)
    assert {column for line in lines for item in line.items or [] for column in item} == set(COLUMN_TYPES)


def test_a_data_folder_is_imported_as_its_record_sets(tmp_path):
    write_record_sets(tmp_path / "data", labels=tmp_path / "scans.jsonl")
    corpus = import_corpus("receipts", tmp_path / "data", tmp_path / "corpus", labels=tmp_path / "scans.jsonl")
    assert set(map(set_of, corpus.examples)) == set(SETS)
    assert {example.id for example in corpus.split("test")} == SROIE_TEST_IDS["unseen_merchant"]
    assert align(corpus).figures()["aligned_transcript"] == 1


def test_the_sets_make_one_corpus(real_data):
    corpus = read_record_sets("receipts", real_data, LABELS)
    assert Counter(map(set_of, corpus.examples)) == {"sroie": 626, "cord": 769, "srd": 96, "invoices": 46, "scans": 249}
    assert {set_of(example) for example in corpus.split("validation")} == {"sroie", "srd", "invoices", "scans"}
    splits = defaultdict(set)
    for example in corpus.examples:
        splits[set_of(example), example.group].add(example.split)
    assert max(map(len, splits.values())) == 1

    corpus.examples = [example for example in corpus.examples if set_of(example) == "sroie"][::10]
    assert align(corpus).figures()["aligned_transcript"] > 0.99
    assert all("iban" in example.unplaced(example.document) for example in corpus.examples)
