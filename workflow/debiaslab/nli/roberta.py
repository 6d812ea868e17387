"""RoBERTa with debiased word embeddings: fine-tuned for NLI, or frozen as a feature extractor."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm

from debiaslab.embedding import Array
from debiaslab.nli.classifier import Classifier
from debiaslab.nli.pairs import Pairs, unpadded_batches
from debiaslab.pretrained.loading import load_model, refuse_random
from debiaslab.pretrained.tokens import require_roberta


class Roberta(Classifier):
    """The paper's form: `<s>` premise `</s>` hypothesis `</s>`, and one linear layer on the last state of `<s>`.

    `vectors` replace the word embeddings. `layer` is applied to them in every pass, before positions are added.
    """

    def __init__(self, folder: str, *, vectors: Array | None = None, layer: nn.Module | None = None) -> None:
        super().__init__()
        require_roberta(folder)
        self.encoder, lacking = load_model(
            folder, add_pooling_layer=False, attn_implementation="sdpa", dtype=torch.float32
        )
        refuse_random(folder, lacking)
        if vectors is not None:
            self.encoder.get_input_embeddings().weight.data.copy_(torch.tensor(vectors))
        self.layer = layer or nn.Identity()
        self.dropout = nn.Dropout(0.1)
        self.output = nn.Linear(self.encoder.config.hidden_size, 3)
        nn.init.xavier_normal_(self.output.weight)
        nn.init.zeros_(self.output.bias)

    def joined(self, *sentences: Sequence[int] | Array) -> Array:
        """Sentences as one input, with a single separator after each, where transformers would put two."""
        config = self.encoder.config
        return np.concatenate([[config.bos_token_id], *([*s, config.eos_token_id] for s in sentences)])

    def first_state(self, inputs: Sequence[Array]) -> Tensor:
        """The last layer's state of `<s>`, for inputs of one length."""
        words = self.encoder.get_input_embeddings()(self.on_device(np.stack(inputs)))
        return self.encoder(inputs_embeds=self.layer(words)).last_hidden_state[:, 0]

    def forward(self, pairs: Pairs, batch: Array) -> Tensor:
        inputs = [self.joined(pairs.sentence(pairs.premise[i]), pairs.sentence(pairs.hypothesis[i])) for i in batch]
        return self.output(self.dropout(self.first_state(inputs)))

    def prediction_batches(self, pairs: Pairs) -> list[Array]:
        return pairs.batches(256 if self.device.type == "cuda" else 64, by_sum=True)

    def features(self, texts: Sequence[Sequence[int]], batch_size: int = 32) -> Array:
        """The frozen encoder's state of `<s>` for each tokenised text, cut to what the model can take."""
        self.eval()
        longest = self.encoder.config.max_position_embeddings - 4  # two positions are reserved, two hold <s> and </s>
        batches = unpadded_batches(np.minimum(list(map(len, texts)), longest), batch_size)
        features = np.empty((len(texts), self.encoder.config.hidden_size), dtype=np.float32)
        with torch.no_grad(), self.autocast():
            for batch in tqdm(batches, "encoding", disable=None, leave=False):
                states = self.first_state([self.joined(texts[i][:longest]) for i in batch])
                features[batch] = states.float().cpu().numpy()
        return features
