"""Runs a network on documents, and keeps it in a model folder."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import msgspec
import safetensors.torch
import torch

from pagegraph.document import Document, Entity, Record
from pagegraph.entities.assemble import build_entity
from pagegraph.entities.records.record import field_values
from pagegraph.entities.rows import Rows
from pagegraph.entities.types import check_names, type_of
from pagegraph.entities.values import whole_entity, with_values
from pagegraph.lab.models.graphnemr import layout
from pagegraph.lab.models.graphnemr.networks import Tagger
from pagegraph.lab.models.graphnemr.settings import stored_settings
from pagegraph.lab.models.graphnemr.tags import Chain, find_fragments, join_fragments
from pagegraph.lab.models.graphnemr.vocabulary import embedding_inputs
from pagegraph.lab.models.graphnemr.windows import Window, page_windows
from pagegraph.model import Description

WEIGHTS_FILE = "network.safetensors"
VOCABULARY_FILE = "vocabulary.json"


class Extractor:
    def __init__(self, network_class: type[Tagger], description: Description, vocabulary: list[str]) -> None:
        check_names(description.types)
        self.description = description
        self.rows = {feature: row for row, feature in enumerate(vocabulary)}
        settings = stored_settings(description.settings)
        self.network = network_class(len(vocabulary), len(description.labels), settings)

    def __call__(self, document: Document, locale: str | None = None) -> Document:
        entities = []
        for window in page_windows(document):
            (found,) = self.predict([self.with_inputs(window, layout.measure)])
            entities += found
        entities = with_values(entities, self.description.types, document.pages, locale)
        pages = [page.number for page in document.pages]
        record = Record(pages=pages, fields=field_values(entities, self.description.labels), review=document.warnings)
        record.entity_indices = list(range(len(entities)))
        return replace(document, entities=entities, records=[record] if entities else [])

    def with_inputs(self, window: Window, measure: layout.Measure) -> Window:
        """The same window, with the arrays that the network reads added to it."""
        window.arrays |= embedding_inputs(window.texts, self.rows)
        window.arrays |= self.network.inputs(window, measure)
        return window

    @torch.no_grad()
    def predict(self, windows: Sequence[Window]) -> list[list[Entity]]:
        """The entities of each window. The windows have their inputs, and run as one batch."""
        network = self.network
        batch = network.transfer_batch_to_device(network.collate(windows), network.device, dataloader_idx=0)
        output = network(batch)
        tags = network.crf.viterbi(output["emissions"], batch.sequences)
        marginals = network.crf.marginals(output["emissions"], tags, batch.sequences)

        token_counts = [window.token_count for window in windows]
        paths = zip(windows, tags.split(token_counts), strict=True)
        fragments = [find_fragments(path.tolist(), window.starts) for window, path in paths]
        continuations = network.continuations(windows, fragments, output)
        chains = map(join_fragments, fragments, continuations)
        tag_probabilities = [of_window.tolist() for of_window in marginals.split(token_counts)]
        return list(map(self._entities, windows, chains, tag_probabilities))

    def _entities(self, window: Window, chains: list[Chain], tag_probabilities: list[float]) -> list[Entity]:
        """An entity's score is the probability of its least likely tag or continuation."""
        entities = []
        page_rows = Rows(window.page)
        for chain in chains:
            head = chain.fragments[0]
            if head.segment not in window.reported:
                continue
            pieces, score = [], chain.probability
            for fragment in chain.fragments:
                start, _ = window.token_spans[fragment.first]
                _, end = window.token_spans[fragment.last]
                pieces.append((window.positions[fragment.segment], start, end))
                score = min(score, *tag_probabilities[fragment.first : fragment.last + 1])
            label = self.description.labels[head.label]
            label_type = type_of(self.description.types, label)
            entity = whole_entity(build_entity(window.page, label, pieces, score), label_type, page_rows)
            entities.append(replace(entity, text=label_type.mended(entity.text)))
        return entities

    def save(self, folder: Path) -> None:
        safetensors.torch.save_file(self.network.state_dict(), folder / WEIGHTS_FILE)
        (folder / VOCABULARY_FILE).write_bytes(msgspec.json.encode(list(self.rows)))
        self.description.save(folder)

    @classmethod
    def load(cls, network_class: type[Tagger], folder: Path, description: Description) -> "Extractor":
        vocabulary = msgspec.json.decode((folder / VOCABULARY_FILE).read_bytes(), type=list[str])
        extractor = cls(network_class, description, vocabulary)
        extractor.network.load_state_dict(safetensors.torch.load_file(folder / WEIGHTS_FILE))
        extractor.network.eval()
        return extractor
