"""LayoutLM-base as a tagger of words: word embeddings frozen, 5e-5, and bf16 where the CPU has it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from random import Random
from statistics import fmean
from typing import NamedTuple

import torch
from transformers import AutoTokenizer, LayoutLMForTokenClassification

from pagegraph import Document, Entity

NAME = "microsoft/layoutlm-base-uncased"
EPOCHS, BATCH, LONGEST = 3, 4, 512
IGNORED = -100


class Word(NamedTuple):
    text: str
    box: list[int]
    tag: int  # 0, or 1 more than its label's position


class LayoutLM:
    def __init__(self, labels: list[str]) -> None:
        torch.manual_seed(0)
        self.labels = labels
        self.tokenizer = AutoTokenizer.from_pretrained(NAME)
        self.network = LayoutLMForTokenClassification.from_pretrained(NAME, num_labels=len(labels) + 1)
        self.network.layoutlm.embeddings.word_embeddings.requires_grad_(False)
        self.precision = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32

    def training_steps(self, documents: list[Document]) -> Iterator[int]:
        """Train, and yield the number of documents after each step."""
        optimiser = torch.optim.AdamW(self.network.parameters(), 5e-5, fused=True)
        self.network.train()
        # Batches of like length, so that the rival pays for little padding.
        pages = sorted(map(self._words, documents), key=len)
        batches = [pages[start : start + BATCH] for start in range(0, len(pages), BATCH)]
        for epoch in range(EPOCHS):
            for batch in Random(epoch).sample(batches, len(batches)):
                with torch.autocast("cpu", torch.bfloat16, enabled=self.precision == torch.bfloat16):
                    loss = self.network(**self._inputs(batch)[0]).loss
                loss.backward()
                optimiser.step()
                optimiser.zero_grad()
                yield len(batch)

    @torch.inference_mode()
    def __call__(self, document: Document) -> Document:
        """Each run of words with one label is an entity."""
        if self.network.training or self.network.dtype != self.precision:
            self.network.eval().to(self.precision)
        words = self._words(document)
        inputs, (owners,) = self._inputs([words])
        del inputs["labels"]
        chances, tags = self.network(**inputs).logits[0].float().softmax(-1).max(-1)
        firsts = {owner: token for token, owner in reversed(list(enumerate(owners))) if owner is not None}
        entities = []
        for tag, group in groupby(sorted(firsts), lambda owner: int(tags[firsts[owner]])):
            if tag and (run := list(group)):
                text = " ".join(words[owner].text for owner in run)
                entities.append(Entity(self.labels[tag - 1], text, [], fmean(float(chances[firsts[o]]) for o in run)))
        return replace(document, entities=entities)

    def _words(self, document: Document) -> list[Word]:
        page, words = document.pages[0], []
        parts = [(part, self.labels.index(e.label) + 1) for e in document.entities or [] for part in e.parts]
        for position, segment in enumerate(page.segments):
            for word in re.finditer(r"[^\s:]+:?|:", segment.text):
                box = segment.box.slice(*word.span(), len(segment.text))
                sides = (page.width, page.height) * 2
                scaled = [min(max(int(1000 * edge / side), 0), 1000) for edge, side in zip(box, sides, strict=True)]
                tags = (
                    tag for p, tag in parts if p.segment == position and p.start < word.end() and word.start() < p.end
                )
                words.append(Word(word[0], scaled, next(tags, 0)))
        return words

    def _inputs(self, batch: list[list[Word]]) -> tuple[dict[str, torch.Tensor], list[list[int | None]]]:
        """The network's inputs, and the word that each token belongs to."""
        texts = [[word.text for word in words] for words in batch]
        tokens = self.tokenizer(
            texts, is_split_into_words=True, padding=True, truncation=True, max_length=LONGEST, return_tensors="pt"
        )
        owners = [tokens.word_ids(row) for row in range(len(batch))]
        none = Word("", [0, 0, 0, 0], IGNORED)
        rows = [[none if o is None else words[o] for o in row] for words, row in zip(batch, owners, strict=True)]
        boxes, tags = [[word.box for word in row] for row in rows], [[word.tag for word in row] for row in rows]
        return {**tokens, "bbox": torch.tensor(boxes), "labels": torch.tensor(tags)}, owners
