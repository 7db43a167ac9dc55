"""Runs a `linegraph` model: from what its network finds on each page to a file's records and entities."""

from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from pagegraph.document import Document, Entity, Page, Record
from pagegraph.entities.findings import Finder, Findings, Network
from pagegraph.entities.lexicon import Lexicon
from pagegraph.entities.lines import page_lines
from pagegraph.entities.records.answers import Answers, choose_answers
from pagegraph.entities.records.documents import split_documents
from pagegraph.entities.records.factur_x.record import attached_invoice, invoice_record
from pagegraph.entities.records.record import build_record
from pagegraph.entities.records.regions import page_regions
from pagegraph.entities.records.review import sums_hold
from pagegraph.entities.second_reading import with_second_reading
from pagegraph.entities.settings import InferenceSettings
from pagegraph.entities.subwords import Subwords
from pagegraph.entities.types import check_names
from pagegraph.model import Description
from pagegraph.onnx_session import Session

WEIGHTS_FILE = "network.onnx"
MAX_THREADS = 2  # a page is too little work for more


@dataclass
class Extractor:
    description: Description
    network: Network
    lexicon: Lexicon
    subwords: Subwords | None = None

    def __post_init__(self) -> None:
        self.settings = msgspec.convert(self.description.settings, InferenceSettings)
        check_names(self.description.types)
        self.find = Finder(self.description, self.settings, self.network, self.lexicon, self.subwords)

    def __call__(self, document: Document, locale: str | None = None) -> Document:
        document, invoice = attached_invoice(document, self.description)
        pages, regions = self._read(document)
        built = [build_record(answers, self.description, self.settings) for answers in self._answers(regions, locale)]
        read = _with_records(replace(document, pages=pages), built)
        return _with_records(read, [invoice_record(invoice, read, self.description)]) if invoice else read

    def answers(self, document: Document) -> list[Answers]:
        """What is chosen for each real document in the file, before it gets its scores and values."""
        _, regions = self._read(document)
        return self._answers(regions)

    def _read(self, document: Document) -> tuple[list[Page], list[Findings]]:
        """The pages after any second reading, and what is found in each of their regions."""
        pages, regions = [], []
        for page in document.pages:
            findings = self._find_on(page)
            reread = with_second_reading(findings, document.original, self.description.labels)
            if reread is not page:
                findings = self._find_on(reread)
            pages.append(reread)
            if findings.lines:
                regions += page_regions(findings, self.find)
        return pages, regions

    def _find_on(self, page: Page) -> Findings:
        return self.find(page, page_lines(page, self.settings.join_gap))

    def _answers(self, regions: list[Findings], locale: str | None = None) -> list[Answers]:
        """Those of each real document in the file."""
        chosen = [self._choose(found, locale) for found in split_documents(regions, self.settings)]
        return [answers for answers in chosen if answers.fields or answers.items]

    def _choose(self, regions: list[Findings], locale: str | None) -> Answers:
        """A model whose own documents do not add up still trusts the sums of a document that does."""
        answers = choose_answers(regions, msgspec.structs.replace(self.settings, checks_sums=True), locale)
        if self.settings.checks_sums or sums_hold(answers):
            return answers
        return choose_answers(regions, self.settings, locale)


def _with_records(document: Document, built: list[tuple[Record, list[Entity]]]) -> Document:
    entities: list[Entity] = []
    for record, fields in built:
        record.entity_indices = list(range(len(entities), len(entities) + len(fields)))
        entities += sorted(fields, key=_reading_position)
    return replace(document, entities=entities, records=[record for record, _ in built])


def _reading_position(entity: Entity) -> tuple[int, float, float]:
    first = entity.parts[0]
    return first.page, first.box.top, first.box.left


def load(folder: Path, description: Description) -> Extractor:
    return Extractor(
        description=description,
        network=Session((folder / WEIGHTS_FILE).read_bytes(), MAX_THREADS),
        lexicon=Lexicon.load(folder),
        subwords=Subwords.load(folder) if description.settings.get("encoder") else None,
    )
