from itertools import combinations, pairwise, product

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from paper_corpus import letter

from pagegraph.entities.assemble import chains
from pagegraph.lab.models.graphnemr import tags
from pagegraph.lab.models.graphnemr.batches import Sequences
from pagegraph.lab.models.graphnemr.bilstm_crf import sequential_continuations
from pagegraph.lab.models.graphnemr.crf import CRF
from pagegraph.lab.models.graphnemr.graphnemr import Link, merged_continuations
from pagegraph.lab.models.graphnemr.layers import run_lstm
from pagegraph.lab.models.graphnemr.windows import page_windows


def allowed(links):
    following = dict(links)
    if len(following) < len(links) or len(set(following.values())) < len(links):
        return False
    for start in following:
        item = start
        for _ in links:
            if (item := following.get(item)) == start:
                return False
    return True


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), max_size=8, unique=True))
def test_chains_keep_the_allowed_set_that_best_honours_the_ranking(ranked):
    score = {link: 0.5**rank for rank, link in enumerate(ranked)}  # each outweighs all below it together
    subsets = (subset for size in range(5) for subset in combinations(ranked, size) if allowed(subset))
    best = max(subsets, key=lambda subset: sum(score[link] for link in subset))
    found = chains(5, [(score[link], *link) for link in ranked])
    assert {link for chain in found for link in pairwise(chain)} == set(best)
    assert sorted(item for chain in found for item in chain) == list(range(5))


def random_crf(tag_count, seed):
    torch.manual_seed(seed)
    crf = CRF(tag_count).requires_grad_(False)
    for weights in crf.parameters():
        weights.normal_()
    return crf


@pytest.mark.parametrize("seed", range(5))
def test_the_crf_agrees_with_listing_every_path(seed):
    crf, lengths = random_crf(3, seed), [2, 4, 1]
    emissions, sequences = torch.randn(7, 3), Sequences.of(np.array(lengths))
    best, marginals, loss = [], [], 0
    for own in emissions.split(lengths):
        paths = list(product(range(3), repeat=len(own)))
        probabilities = torch.stack(
            [
                crf.start_transitions[path[0]]
                + sum(own[at, tag] for at, tag in enumerate(path))
                + sum(crf.transitions[step] for step in pairwise(path))
                + crf.end_transitions[path[-1]]
                for path in paths
            ]
        ).softmax(0)
        winner = paths[probabilities.argmax()]
        best += winner
        loss -= probabilities.max().log()
        marginals += [float(probabilities[[path[at] == tag for path in paths]].sum()) for at, tag in enumerate(winner)]
    found = crf.viterbi(emissions, sequences)
    assert found.tolist() == best
    assert float(crf.loss(emissions, found, sequences)) == pytest.approx(float(loss), abs=1e-4)
    assert crf.marginals(emissions, found, sequences).tolist() == pytest.approx(marginals, abs=1e-4)


def log_space_loss(crf, emissions, path):
    forward = crf.start_transitions + emissions[0]
    for emission in emissions[1:]:
        forward = (forward[:, None] + crf.transitions).logsumexp(0) + emission
    score = emissions[torch.arange(len(path)), path].sum() + crf.transitions[path[:-1], path[1:]].sum()
    score += crf.start_transitions[path[0]] + crf.end_transitions[path[-1]]
    return (forward + crf.end_transitions).logsumexp(0) - score


@pytest.mark.parametrize("lengths", [[7, 300, 1, 7], [1], [1, 1]], ids=str)
def test_the_loss_and_its_gradients_are_those_of_the_textbook_algorithm(lengths):
    crf = random_crf(9, 0).requires_grad_()
    emissions, path = (20 * torch.randn(sum(lengths), 9)).requires_grad_(), torch.randint(9, (sum(lengths),))
    ours = crf.loss(emissions, path, Sequences.of(np.array(lengths)))
    alone = zip(emissions.double().split(lengths), path.split(lengths), strict=True)
    wanted = sum(log_space_loss(crf, *sequence) for sequence in alone)
    assert ours.item() == pytest.approx(wanted.item(), rel=1e-4, abs=1e-4)
    inputs = [emissions, *crf.parameters()]
    gradients = zip(torch.autograd.grad(ours, inputs), torch.autograd.grad(wanted, inputs), strict=True)
    for found, right in gradients:
        assert torch.allclose(found, right, atol=1e-3)


def test_bucketing_by_length_changes_no_state():
    torch.manual_seed(0)
    lengths = [1, 40, 3, 2] * 5 + [90]
    sequences, lstm = Sequences.of(np.array(lengths)), torch.nn.LSTM(3, 4, batch_first=True)
    inputs, firsts = torch.randn(sum(lengths), 3), torch.randn(len(lengths), 4)
    alone = [lstm(own, (first[None],) * 2)[0] for own, first in zip(inputs.split(lengths), firsts, strict=True)]
    assert len(sequences.buckets) > 1
    assert torch.allclose(run_lstm(lstm, inputs, sequences, firsts), torch.cat(alone), atol=1e-5)
    assert torch.equal(inputs[sequences.reversal], torch.cat([own.flip(0) for own in inputs.split(lengths)]))


def test_gold_tags_and_links_decode_to_whole_entities_only_with_merging():
    document = letter(0)
    (window,) = page_windows(document)
    path = window.gold_tags(document.entities, ["address", "total"]).tolist()
    links = [Link(0.9, i, j) for i, j in np.argwhere(window.gold_links(document.entities)).tolist()]
    fragments = tags.find_fragments(path, window.starts)

    def segments(continuations):
        joined = tags.join_fragments(fragments, continuations)
        return sorted([window.positions[fragment.segment] for fragment in chain.fragments] for chain in joined)

    assert path[window.starts[2]] == tags.tag(0, tags.END)  # a segment may start with E
    assert path[-1] == tags.tag(1, tags.SINGLE)
    assert segments(merged_continuations(fragments, links)) == [[0], [1, 2], [3, 4]]
    assert segments(sequential_continuations(fragments)) == [[0], [1], [3, 2], [4]]


def test_a_link_never_joins_two_labels():
    fragments = tags.find_fragments([tags.tag(0, tags.BEGIN), tags.tag(1, tags.END)], [0, 1, 2])
    assert merged_continuations(fragments, [Link(0.99, 0, 1)]) == []
