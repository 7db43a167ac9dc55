"""The paper's equations. A batch has T tokens, N segments and P merge candidates; f is the GCN's width."""

import warnings

import torch
from torch import Tensor, nn

from pagegraph.lab.models.graphnemr.batches import Batch, Sequences
from pagegraph.lab.models.graphnemr.layout import AREAS, OFFSETS
from pagegraph.lab.models.graphnemr.settings import Settings

warnings.filterwarnings("ignore", "Sparse CSR tensor support is in beta")

INITIAL_MERGE_LOGIT = -4.0  # few candidates are links
MIN_FRONT_PROBABILITY = 0.1  # A less likely link adds nothing to the decoder's first state.


class Dropout(nn.Dropout):
    """PyTorch's own draws its mask at half this speed on a CPU."""

    def forward(self, values: Tensor) -> Tensor:
        if not self.training or not self.p:
            return values
        return values * torch.rand_like(values).ge_(self.p).div_(1 - self.p)


def run_lstm(lstm: nn.Module, inputs: Tensor, sequences: Sequences, first_states: Tensor | None = None) -> Tensor:
    """[T, inputs] to [T, width], each sequence starting from its row of `first_states`, or from zero."""
    outputs = []
    for padded, bucket in zip(sequences.pad(inputs), sequences.buckets, strict=True):
        hidden_and_cell = None
        if first_states is not None:
            state = first_states.index_select(0, bucket)[None].to(padded)
            hidden_and_cell = (state, state)
        states, _ = lstm(padded, hidden_and_cell)
        outputs.append(states)
    return sequences.unpad(outputs)


class TextEncoder(nn.Module):
    def __init__(self, vocabulary_size: int, settings: Settings) -> None:
        super().__init__()
        # The spare row is there because PyTorch refuses an empty table.
        self.table = nn.EmbeddingBag(vocabulary_size + 1, settings.embedding_width, mode="sum")
        self.dropout = Dropout(settings.dropout)
        self.width = 2 * settings.lstm_width
        widths = [settings.embedding_width] + [self.width] * (settings.lstm_depth - 1)
        self.forwards = nn.ModuleList(nn.LSTM(width, settings.lstm_width, batch_first=True) for width in widths)
        self.backwards = nn.ModuleList(nn.LSTM(width, settings.lstm_width, batch_first=True) for width in widths)

    def forward(self, batch: Batch) -> Tensor:
        """Equation 1: the BiLSTM's state h at each token. [T, width]."""
        row_counts, reversal = batch.arrays["row_counts"], batch.sequences.reversal
        first_rows = row_counts.cumsum(0) - row_counts
        states: Tensor = self.table(batch.arrays["rows"], first_rows, self.dropout(batch.arrays["row_weights"]))
        for forwards, backwards in zip(self.forwards, self.backwards, strict=True):
            states = self.dropout(states)
            from_the_end = run_lstm(backwards, states.index_select(0, reversal), batch.sequences)
            backward_states = from_the_end.index_select(0, reversal)
            forward_states = run_lstm(forwards, states, batch.sequences)
            states = torch.cat([forward_states, backward_states], dim=1)
        return states


def node_features(states: Tensor, batch: Batch, relative_location: bool) -> Tensor:
    """Equation 2: e = [each direction's last state, x, y, width, height]. [N, width + 4]."""
    forwards, backwards = states.chunk(2, dim=1)
    text = forwards.index_select(0, batch.sequences.lasts), backwards.index_select(0, batch.sequences.firsts)
    locations = batch.arrays["locations"]
    return torch.cat([*text, locations if relative_location else torch.zeros_like(locations)], dim=1)


class GraphEncoder(nn.Module):
    def __init__(self, inputs: int, relations: int, settings: Settings) -> None:
        super().__init__()
        self.relations = relations
        widths = [inputs] + [settings.gcn_width] * (settings.gcn_depth - 1)
        self.layers = nn.ModuleList(nn.Linear(width, relations * settings.gcn_width) for width in widths)
        self.dropout = Dropout(settings.dropout)

    def forward(self, nodes: Tensor, batch: Batch) -> Tensor:
        """Equation 5: every node after the last layer. [N, f]."""
        count = len(nodes)
        first_edges = torch.searchsorted(batch.arrays["edge_targets"], torch.arange(count + 1, device=nodes.device))
        alpha = torch.sparse_csr_tensor(
            crow_indices=first_edges,
            col_indices=batch.arrays["edge_sources"],
            values=batch.arrays["edge_weights"],
            size=(count, count * self.relations),
            check_invariants=False,
        )
        for layer in self.layers:
            nodes = self.convolve(layer, self.dropout(nodes), alpha)
        return nodes

    def convolve(self, layer: nn.Module, nodes: Tensor, alpha: Tensor) -> Tensor:
        """Equation 3: g_i = ReLU(sum of alpha_ij (W g_j + b)), with a W and b for each relation. [N, f]."""
        messages = layer(nodes).view(len(nodes) * self.relations, -1).float()
        with torch.autocast(nodes.device.type, enabled=False):  # sparse products have no bf16 form
            return torch.relu(torch.sparse.mm(alpha, messages))


class MergeLayer(nn.Module):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        width = settings.gcn_width
        self.front = nn.Linear(width, width)
        self.back = nn.Linear(width, width, bias=False)
        self.geometry = nn.Linear(len(AREAS) + OFFSETS, width, bias=False)
        self.out = nn.Linear(width, 1)
        nn.init.constant_(self.out.bias, INITIAL_MERGE_LOGIT)

    def pair_geometry(self, batch: Batch) -> Tensor:
        """Equation 7's one-hot p, then the offsets; zeros for whichever is switched off. [P, 9 + OFFSETS]."""
        areas = nn.functional.one_hot(batch.arrays["areas"], len(AREAS))
        offsets = batch.arrays["offsets"]
        return torch.cat([areas * self.settings.merge_geometry, offsets * self.settings.merge_offsets], dim=1)

    def forward(self, nodes: Tensor, batch: Batch) -> Tensor:
        """Equations 6 to 8: the logit of M_ij = FC([g_i, p, g_j]), for the candidates alone. [P].

        The first layer is linear in each of its three inputs, so it sees each node once, not once a pair.
        """
        fronts = self.front(nodes).index_select(0, batch.arrays["fronts"])
        backs = self.back(nodes).index_select(0, batch.arrays["backs"])
        hidden = self.geometry(self.pair_geometry(batch)).add_(fronts).add_(backs).relu_()
        return self.out(hidden)[:, 0].float()


def merge_loss(logits: Tensor, links: Tensor) -> Tensor:
    """Equation 9: cross entropy, summed over the pairs that the top-k mask keeps. Both [P]."""
    return nn.functional.binary_cross_entropy_with_logits(logits, links, reduction="sum")


def order_loss(logits: Tensor, order: Tensor) -> Tensor:
    """Equation 10: minus each merge probability times the frozen model's order score, summed. Both [P]."""
    return -(logits.sigmoid() * order).sum()


def front_states(nodes: Tensor, logits: Tensor, batch: Batch) -> Tensor:
    """Equation 13: the transposed merge matrix times g, which is g of the segment in front, or 0. [N, f]."""
    probabilities = logits.detach().sigmoid()
    likely = torch.nonzero(probabilities > MIN_FRONT_PROBABILITY)[:, 0]
    weighted = nodes.index_select(0, batch.arrays["fronts"][likely]) * probabilities[likely, None]
    return torch.zeros_like(nodes).index_add(0, batch.arrays["backs"][likely], weighted)


class Decoder(nn.Module):
    def __init__(self, inputs: int, tags: int, settings: Settings) -> None:
        super().__init__()
        self.lstm = nn.LSTM(inputs + settings.gcn_width, settings.gcn_width, batch_first=True)
        self.dropout = Dropout(settings.dropout)
        self.out = nn.Linear(settings.gcn_width, tags)

    def forward(self, states: Tensor, nodes: Tensor, first_states: Tensor, sequences: Sequences) -> Tensor:
        """Equations 11 and 12: an LSTM over u = [h, g] from `first_states` [N, f], to emissions [T, tags]."""
        inputs = torch.cat([states, nodes.index_select(0, sequences.sequence_of)], dim=1)
        return self.out(run_lstm(self.lstm, self.dropout(inputs), sequences, first_states))
