"""The frozen language model of equation 10."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pagegraph.errors import ModelError

MAX_PAIR_TOKENS = 40  # in the encoder's tokens
BATCH_SIZE = 64  # pairs

Pair = tuple[str, str]  # the text in front, and the one behind


class Encoder:
    """A frozen `transformers` encoder, from pairs of texts to vectors."""

    def __init__(self, name: str) -> None:
        import transformers

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            self.tokenizer = transformers.AutoTokenizer.from_pretrained(name)
            self.model = transformers.AutoModel.from_pretrained(name, use_safetensors=True).eval()
        except (OSError, ValueError) as error:
            raise ModelError(f"the encoder {name} cannot be loaded: {str(error).splitlines()[0]}") from error

    def __call__(self, pairs: Sequence[Pair]) -> NDArray[np.float32]:
        """The mean state of the front's tokens, then that of the back's. [pairs, 2 * width]."""
        import torch

        fronts = [front for front, _ in pairs]
        backs = [back for _, back in pairs]
        encoded = self.tokenizer(fronts, backs, truncation=True, max_length=MAX_PAIR_TOKENS, return_token_type_ids=True)
        # Batches of similar length need little padding.
        by_length = np.argsort([len(ids) for ids in encoded["input_ids"]], kind="stable")
        has_fast_bf16 = torch.cpu.get_capabilities().get("avx512_bf16", False)
        vectors = []
        with torch.no_grad(), torch.autocast("cpu", enabled=has_fast_bf16):
            for start in range(0, len(pairs), BATCH_SIZE):
                chosen = by_length[start : start + BATCH_SIZE]
                batch = {name: [values[index] for index in chosen] for name, values in encoded.items()}
                padded = self.tokenizer.pad(batch)
                inputs = {name: torch.from_numpy(np.array(rows)) for name, rows in padded.items()}
                states = self.model(**inputs).last_hidden_state  # [B, L, width]
                # [B, L, 2]: 1 where a token belongs to the front, or to the back. Padding belongs to neither.
                sides = torch.nn.functional.one_hot(inputs["token_type_ids"], 2) * inputs["attention_mask"][..., None]
                mean_weights = sides / sides.sum(dim=1, keepdim=True).clamp(min=1)
                vectors.append((mean_weights.mT @ states).flatten(1).float())
        return torch.cat(vectors).numpy()[np.argsort(by_length)]
