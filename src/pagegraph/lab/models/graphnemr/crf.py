"""A linear-chain CRF over a batch's sequences, which have T tokens in all.

Its loops take one step through all sequences at once, without padding and outside autograd. On a CPU, the usual padded
loop costs more than the network that it follows.
"""

from itertools import pairwise
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from pagegraph.lab.models.graphnemr.batches import Sequences

# A score counts as no further than this below its token's best. Less would give denormal numbers, which are slow.
MIN_RELATIVE_SCORE = -40
INITIAL_RANGE = 0.1  # of the transitions, either side of zero


class CRF(nn.Module):
    def __init__(self, tags: int) -> None:
        super().__init__()
        self.num_tags = tags
        self.start_transitions = nn.Parameter(torch.empty(tags))
        self.end_transitions = nn.Parameter(torch.empty(tags))
        self.transitions = nn.Parameter(torch.empty(tags, tags))  # from the row's tag to the column's
        for weights in self.parameters():
            nn.init.uniform_(weights, -INITIAL_RANGE, INITIAL_RANGE)

    def scores(self, emissions: Tensor, sequences: Sequences) -> Tensor:
        """The emissions, with the start and end transitions added at each sequence's two ends. [T, tags]."""
        count = len(sequences.firsts)
        started = emissions.float().index_add(0, sequences.firsts, self.start_transitions.expand(count, -1))
        return started.index_add(0, sequences.lasts, self.end_transitions.expand(count, -1))

    def loss(self, emissions: Tensor, tags: Tensor, sequences: Sequences) -> Tensor:
        """Equation 14: minus the log-likelihood of `tags` [T], given `emissions` [T, tags]."""
        scores = self.scores(emissions, sequences)
        tag_pairs = (tags[:-1] * self.num_tags + tags[1:])[sequences.goes_on]
        path_score = scores.gather(1, tags[:, None]).sum() + self.transitions.flatten().index_select(0, tag_pairs).sum()
        return LogPartition.apply(scores, self.transitions, sequences) - path_score

    @torch.no_grad()
    def marginals(self, emissions: Tensor, tags: Tensor, sequences: Sequences) -> Tensor:
        """The probability of each of `tags`, over all paths. [T]."""
        posterior = forward_backward(self.scores(emissions, sequences), self.transitions, sequences)
        return posterior.marginals.gather(1, tags[:, None])[:, 0]

    @torch.no_grad()
    def viterbi(self, emissions: Tensor, sequences: Sequences) -> Tensor:
        """The likeliest tags. [T]."""
        best = sequences.pack(self.scores(emissions, sequences))  # to be that of the best path to each token and tag
        best_steps = best.split(sequences.step_sizes)
        for current, following in pairwise(best_steps):
            following += (current[: len(following), :, None] + self.transitions).amax(1)

        tags = best.argmax(1)  # This is final only for each sequence's last token.
        tag_steps = tags.split(sequences.step_sizes)
        for step in reversed(range(len(tag_steps) - 1)):
            next_tags = tag_steps[step + 1]
            going_on = slice(len(next_tags))
            tag_steps[step][going_on] = (best_steps[step][going_on] + self.transitions.T[next_tags]).argmax(1)
        return sequences.unpack(tags)


class Posterior(NamedTuple):
    log_partition: Tensor  # summed over the sequences
    marginals: Tensor  # [T, tags]
    transition_counts: Tensor  # [tags, tags]: how often each is expected to be taken


def forward_backward(scores: Tensor, transitions: Tensor, sequences: Sequences) -> Posterior:
    """The scaled forward-backward algorithm.

    On probabilities a step is one matrix product, where on logarithms it would be tags² exponentials.
    """
    with torch.autocast(scores.device.type, enabled=False):
        maxima = scores.amax(1, keepdim=True)
        likelihoods = (scores - maxima).clamp(min=MIN_RELATIVE_SCORE).exp()
        weights = transitions.exp()
        from_before = _messages(likelihoods, weights, sequences)
        from_after = _messages(likelihoods[sequences.reversal], weights.T, sequences)[sequences.reversal]

        alphas = from_before * likelihoods
        scales = alphas.sum(1, keepdim=True)
        totals = (alphas * from_after).sum(1, keepdim=True)
        betas = likelihoods * from_after / totals
        leaving = (alphas / scales)[:-1][sequences.goes_on]
        arriving = betas[1:][sequences.goes_on]
        return Posterior(
            log_partition=(scales.log() + maxima).sum(),
            marginals=(from_before * betas).clamp(max=1),
            transition_counts=weights * (leaving.T @ arriving),
        )


def _messages(likelihoods: Tensor, weights: Tensor, sequences: Sequences) -> Tensor:
    """The weight of each tag of a token, given only the tokens before it; 1 for a sequence's first. [T, tags]."""
    messages = torch.ones_like(likelihoods)
    message_steps = messages.split(sequences.step_sizes)
    likelihood_steps = sequences.pack(likelihoods).split(sequences.step_sizes)
    for likelihood, current, following in zip(likelihood_steps, message_steps, message_steps[1:], strict=False):
        alphas = (current * likelihood)[: len(following)]
        torch.mm(alphas / alphas.sum(1, keepdim=True), weights, out=following)
    return sequences.unpack(messages)


class LogPartition(torch.autograd.Function):
    """The log of the partition function. Its gradients are the expected counts of the tags and of the transitions."""

    @staticmethod
    def forward(context: Any, scores: Tensor, transitions: Tensor, sequences: Sequences) -> Tensor:
        posterior = forward_backward(scores, transitions, sequences)
        context.save_for_backward(posterior.marginals, posterior.transition_counts)
        return posterior.log_partition

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, Tensor, None]:
        marginals, transition_counts = context.saved_tensors
        return gradient * marginals, gradient * transition_counts, None
