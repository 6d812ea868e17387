"""Small stand-ins for all that the paper study downloads, each in its upstream's layout."""

import hashlib
import json
from pathlib import Path
from urllib.parse import urlsplit

import yaml

import debiaslab as dl
from archives import zipped
from debiaslab.embedding import unit
from debiaslab.io.download import HUB_ADDRESS
from debiaslab.measures.clustering import candidate_rows
from debiaslab.measures.leaning import cosine_gap
from debiaslab.study.paths import CONFIG, MODEL_FILES
from debiaslab.toy.labelled import write_corpora
from debiaslab.toy.planted import toy_words
from debiaslab.toy.questions import write_benchmarks
from debiaslab.toy.tiny_roberta import write_roberta
from debiaslab.wordlists import printed

GLOVE = "glove.840B.300d.zip"
NLI_COLUMNS = [
    "gold_label", "sentence1_binary_parse", "sentence2_binary_parse", "sentence1_parse", "sentence2_parse",
    "sentence1", "sentence2", "captionID", "pairID", "label1", "label2", "label3", "label4", "label5",
]  # fmt: skip


def lines(items):
    return "".join(f"{item}\n" for item in items).encode()


def text_of(embedding):
    return lines(f"{word} {' '.join(f'{x:.5g}' for x in embedding[word])}" for word in embedding)


def sha256(content):
    return hashlib.sha256(content).hexdigest()


class Upstream:
    """`files` by their names in the manifest, and the `published` facts by which they are recognised."""

    def __init__(self, folder):
        self._folder, self._words = Path(folder), toy_words()
        write_benchmarks(self._words, self._folder)
        write_corpora(self._words, self._folder)
        write_roberta(self._words.embedding, self._folder)
        self.files, self.published = {}, {}
        for add in (self._add_lists, self._add_glove, self._add_wikipedia, self._add_corpora, self._add_the_rest):
            add()

    def serve_from(self, server, manifest_path, *, gone=lambda name, place, count: False):
        """Fill the server, and point the manifest at it. Hub addresses stay, for `server.as_hub` to redirect."""
        manifest = yaml.safe_load((CONFIG / "sources.yaml").read_text())
        server.files.clear()
        for name, source in manifest["files"].items():
            content = self.files.get(name)
            for place, address in enumerate(source["urls"]):
                url = address if isinstance(address, str) else address["url"]
                if HUB_ADDRESS.fullmatch(url):
                    path = urlsplit(url).path[1:]
                else:
                    source["urls"][place] = server.url(path := f"{place}/{name}")
                if content and not gone(name, place, len(source["urls"])):
                    server.files[path] = self._hub_glove if name == GLOVE and place else content
            if content and "sha256" in source:
                source |= {"sha256": sha256(content), "bytes": len(content)}
        manifest["files"][GLOVE]["contains"]["line"] = self._glove_begins
        for name, facts in self.published.items():
            assert facts.keys() <= manifest["published"][name].keys()
            manifest["published"][name] |= facts
        Path(manifest_path).write_text(yaml.safe_dump(manifest, sort_keys=False))

    def _add_lists(self):
        male, female = (printed(f"weat-star2-{side}") for side in "ab")
        self._specific = printed("hd-seed", "weat-star2-a", "weat-star2-b")
        occupations, people = printed("occupations"), self._words.people
        lists = {
            "bolukbasi/equalize_pairs.json": json.dumps(printed("hd-pairs")).encode(),
            "bolukbasi/gender_specific_full.json": json.dumps(self._specific).encode(),
            "bolukbasi/professions.json": json.dumps([[word, 0.0, 0.4] for word in occupations]).encode(),
            "direction-names/male.txt": lines(printed("weat-names-a")),
            "direction-names/female.txt": lines(printed("weat-names-b")),
            "gp-glove/no_gender_list.tsv": lines(printed("things")),
            "gp-glove/stereotype_list.tsv": lines(
                map("\t".join, zip(occupations[::2], occupations[1::2], strict=False))
            ),
            "templates/person_hyponyms.txt": lines(people[:10]),
            "templates/rulers.txt": lines(people[10:]),
        }
        for owner in ("double-hard", "gn-glove"):
            lists |= {f"{owner}/male_word_file.txt": lines(male), f"{owner}/female_word_file.txt": lines(female)}
        self.files |= {f"wordlists/{name}": content for name, content in lists.items()}

    def _add_glove(self):
        """840B has tokens with spaces and a repeated one. The hub's copy has a last row more."""
        toy = self._words.embedding
        like = {"footballer": "engineer", "housewife": "homemaker"}  # two of the words that OSCaR's authors fitted on
        toy = dl.Embedding([*toy.words, *like], [*toy.vectors, *(toy[word] + 0.05 for word in like.values())])
        values = " ".join(["0.5"] * toy.dim)
        text = text_of(toy) + lines(f"{token} {values}" for token in (". . .", "at name@domain.com", ". . ."))
        self.files[GLOVE] = zipped({"glove.840B.300d.txt": text})
        self._hub_glove = zipped({"glove.840B.300d.txt": text + lines([f"<unk> {values}"])})
        self._glove_begins = " ".join(text.decode().split()[:4])
        begins = {"the": toy["the"][:3].tolist()}
        self.published["glove-840b"] = {"rows": len(toy) + 3, "dimensions": toy.dim, "begins": begins}
        self.files["directions/glove840b-he-she.txt"] = lines(f"{x:.18e}" for x in unit(toy["he"] - toy["she"]))

    def _add_wikipedia(self):
        """The first two are zipped text under a .txt name, and the GP files have a count line."""
        toy, gn = self._words.embedding, self._words.gender_in_last_coordinate
        for name, embedding in (("vectors.txt", toy), ("vectors300.txt", gn)):
            self.files[f"wikipedia/{name}"] = zipped({name: text_of(embedding)})
        for name, embedding in (("gp_glove.txt", toy), ("gp_gn_glove.txt", gn)):
            debiased = dl.HardDebias(svm_words=None).fit_transform(embedding)
            self.files[f"wikipedia/{name}"] = lines([f"{len(toy)} {toy.dim}"]) + text_of(debiased)
        shape = {"rows": len(toy), "dimensions": toy.dim}
        self.published |= dict.fromkeys(["gn-glove", "gp-glove", "gp-gn-glove"], shape)
        self.published["wikipedia-glove"] = shape | {
            "candidates": len(candidate_rows(toy, self._specific)),
            "gaps": {"doctor": float(cosine_gap(toy["doctor"], toy["he"], toy["she"]))},
        }

    def _add_corpora(self):
        """Each split comes in two formats and has pairs without an agreed label. The zips were made on a Mac."""
        splits = {
            "snli": {"train": "snli-train", "dev": "snli-dev", "test": "snli-test"},
            "multinli": {"train": "mnli-train", "dev_matched": "mnli-dev", "dev_mismatched": "snli-dev"},
        }
        for corpus, files in splits.items():
            stem = f"{corpus}_1.0"
            members = {f"{stem}/Icon\r": "", f"{stem}/.DS_Store": "\0", f"{stem}/README.txt": corpus}
            for split, toy_name in files.items():
                pairs = [json.loads(line) for line in self._read(f"{toy_name}.jsonl").splitlines()[:400]]
                pairs = [dict.fromkeys(NLI_COLUMNS, "( x )") | x for x in [*pairs, pairs[0] | {"gold_label": "-"}]]
                members[f"{stem}/{stem}_{split}.jsonl"] = lines(map(json.dumps, pairs))
                members[f"{stem}/{stem}_{split}.txt"] = lines(map("\t".join, [NLI_COLUMNS, *map(dict.values, pairs)]))
                members[f"__MACOSX/{stem}/._{stem}_{split}.jsonl"] = "\0\5"
            self.files[f"{stem}.zip"] = zipped(members)
        self.published["snli"] = {"sizes": {"train": 400, "dev": 400, "test": 400}}
        self.published["mnli"] = {"sizes": {"train": 400, "dev": 400}}
        self.files |= {f"bias-in-bios/{x}.parquet": self._read(f"bios-{x}.parquet") for x in ("train", "test")}
        self.published["bias-in-bios"] = {"sizes": {"train": 1200, "test": 400}}

    def _add_the_rest(self):
        """The toy benchmarks have their upstreams' layouts already."""
        for name, path in yaml.safe_load((CONFIG / "studies/toy.yaml").read_text())["sources"].items():
            self.files[name] = self._read(Path(path).name)
        self.files |= {f"FacebookAI/roberta-base/{name}": self._read(name) for name in MODEL_FILES}
        config, weights = json.loads(self._read("config.json")), sha256(self._read("model.safetensors"))
        shape = {"rows": config["vocab_size"], "dimensions": config["hidden_size"]}
        self.published["roberta-base"] = shape | {"sha256": weights}

    def _read(self, name):
        return (self._folder / name).read_bytes()
