"""Hold out validation and test splits from the training examples."""

import hashlib
from collections import defaultdict

from pagegraph.lab.data.corpus import Example, Split

VALIDATION_SHARE = 0.15  # of the training examples, in a corpus that comes without a validation split
GROUP_NAME_DIGITS = 16


def group_by_content(content: bytes) -> str:
    """A group name that copies of one file share, so that they end up in the same split."""
    return hashlib.sha256(content).hexdigest()[:GROUP_NAME_DIGITS]


def hold_out(examples: list[Example], split: Split, share: float, by_group: bool = True) -> None:
    """Move about `share` of the training examples to `split`, the same ones on every run.

    With `by_group`, a group moves whole. A group that would fill over a third of the split moves only if the smaller
    ones cannot fill it.
    """
    training = [example for example in examples if example.split == "train"]
    groups = defaultdict(list)
    for example in training:
        name = example.group if by_group and example.group else example.id
        groups[name].append(example)
    wanted = max(round(share * len(training)), 1) if share else 0
    max_group_size = max(wanted / 3, 1)

    def small_first_then_shuffled(name: str) -> tuple[bool, bytes]:
        is_large = len(groups[name]) > max_group_size
        return is_large, hashlib.sha256(f"{split} {name}".encode()).digest()

    moved = 0
    for name in sorted(groups, key=small_first_then_shuffled)[:-1]:  # one group always stays for training
        if moved >= wanted:
            break
        for example in groups[name]:
            example.split = split
        moved += len(groups[name])


def without_duplicates(examples: list[Example]) -> list[Example]:
    """Drop the training examples whose text repeats a held-out one's, and validation ones that repeat a test one's.

    The test split stays whole, so that its scores can be compared with published ones.
    """
    texts = [_characters(example) for example in examples]
    owners: dict[str, Split] = {}
    for split in ("validation", "test"):  # The later one wins.
        owners |= {
            text: split for text, example in zip(texts, examples, strict=True) if text and example.split == split
        }
    return [
        example
        for text, example in zip(texts, examples, strict=True)
        if owners.get(text, example.split) == example.split
    ]


def _characters(example: Example) -> str:
    """Its published characters, sorted, since two photos of one receipt differ in segments and in their order."""
    text = "".join(segment.text for page in example.document.pages for segment in page.segments)
    return "".join(sorted("".join(text.split())))
