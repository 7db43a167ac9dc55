from pagegraph.document import Document, Page, Segment
from pagegraph.geometry import Box
from pagegraph.lab.data.corpus import Example
from pagegraph.lab.data.formats import import_corpus
from pagegraph.lab.data.formats.splits import without_duplicates


def example(name, split, *texts):
    pages = [Page(1, 9, 9, [Segment(text, Box(0, 0, 9, 9)) for text in texts])] if texts else []
    return Example(name, split, Document(name, pages))


def test_only_repeats_of_a_held_out_text_are_dropped():
    examples = [
        example("as test, cut otherwise", "train", "4.50", "Iced", "tea"),
        example("as validation", "train", "Cake 2"),
        example("twin", "train", "Soup 7"),
        example("other twin", "train", "Soup 7"),
        example("unread", "train"),
        example("validation", "validation", "Cake 2"),
        example("validation as test", "validation", "Iced tea 4.50"),
        example("test", "test", "Iced tea 4.50"),
        example("test again", "test", "Iced tea 4.50"),
        example("unread test", "test"),
    ]
    dropped = {each.id for each in examples} - {each.id for each in without_duplicates(examples)}
    assert dropped == {"as test, cut otherwise", "as validation", "validation as test"}


def test_cord_keeps_its_test_receipts_and_loses_their_repeats(real_data, tmp_path):
    corpus = import_corpus("cord", real_data / "cord-r.zip", tmp_path, drop_duplicates=True)
    assert [len(corpus.split(split)) for split in ("train", "validation", "test")] == [786, 99, 100]
