# Every file that the pipeline can download. A name is also the file's place under resources/downloads/ and in a mirror.
# Addresses are tried in order. One with `sha256: null` may hold other bytes, and is checked by `contains` instead.
# Hugging Face's GloVe files are Stanford's with one more row at the end. `appended` names it, and it is left out.
files:
  glove.840B.300d.zip:
    urls:
      - https://nlp.stanford.edu/data/glove.840B.300d.zip
      - {url: "https://huggingface.co/stanfordnlp/glove/resolve/main/glove.840B.300d.zip", sha256: null}
    sha256: c06db255e65095393609f19a4cfca20bf3a71e20cc53e892aafa490347e3849f
    bytes: 2176768927
    contains: {member: glove.840B.300d.txt, line: the 0.27204 -0.06203 -0.1884}
    appended: <unk>
    credit: Pennington, Socher, Manning 2014
    licence: PDDL
  glove.6B.zip:
    urls:
      - https://nlp.stanford.edu/data/glove.6B.zip
      - url: https://huggingface.co/stanfordnlp/glove/resolve/1db2080b2d94def6e5b0386a523102f9d8849e9d/glove.6B.zip
        sha256: 6471382cdd837544bf3ac72497a38715e845897d265b2b424b4761832009c837
    sha256: 617afb2fe6cbd085c235baf7a465b96f4112bd7f7ccb2b2cbd649fed9cbcf2fb
    bytes: 862182613
    appended: <unk>
    credit: Pennington, Socher, Manning 2014
    licence: PDDL
  snli_1.0.zip:
    urls: [https://nlp.stanford.edu/projects/snli/snli_1.0.zip]
    sha256: afb3d70a5af5d8de0d9d81e2637e0fb8c22d1235c2749d83125ca43dab0dbd3e
    bytes: 94550081
    credit: Bowman, Angeli, Potts, Manning 2015
    licence: CC BY-SA 4.0
  multinli_1.0.zip:
    urls: [https://cims.nyu.edu/~sbowman/multinli/multinli_1.0.zip]
    sha256: 049f507b9e36b1fcb756cfd5aeb3b7a0cfcb84bf023793652987f7e7e0957822
    bytes: 226850426
    credit: Williams, Nangia, Bowman 2018

  # No checksum is known for these four or for the biographies. `published`, below, knows the first by its content, and
  # the others by their size alone, so those count as checked only if they came from these addresses.
  # The vectors may arrive zipped; the reader goes by content, not by name.
  wikipedia/vectors.txt:
    urls:
      - https://drive.usercontent.google.com/download?id=1jrbQmpB5ZNH4w54yujeAvNFAfVEG0SuE&export=download&confirm=t
      - http://www.cs.virginia.edu/~tw8cb/word_embeddings/vectors.txt
    credit: Zhao et al. 2018
  wikipedia/vectors300.txt:
    urls:
      - https://drive.usercontent.google.com/download?id=1v82WF43w-lE-vpZd0JC1K8WYZQkTy_ii&export=download&confirm=t
      - http://www.cs.virginia.edu/~tw8cb/word_embeddings/vectors300.txt
    credit: Zhao et al. 2018
  wikipedia/gp_glove.txt:
    urls:
      - https://drive.usercontent.google.com/download?id=12VK2-BpLAg_-VPVl_wcLBZbzd9wcwyqN&export=download&confirm=t
      - http://www.cs.virginia.edu/~tw8cb/word_embeddings/gp_glove.txt
    credit: Kaneko, Bollegala 2019
  wikipedia/gp_gn_glove.txt:
    urls:
      - https://drive.usercontent.google.com/download?id=1Rn--1pxjBhyp5os7zw75VB-YQUHXcfgF&export=download&confirm=t
      - http://www.cs.virginia.edu/~tw8cb/word_embeddings/gp_gn_glove.txt
    credit: Kaneko, Bollegala 2019
  bias-in-bios/train.parquet:
    urls: [https://huggingface.co/datasets/LabHC/bias_in_bios/resolve/052f01de644dba841176e0449528b41f27d94a61/data/train-00000-of-00001-0ab65b32c47407e8.parquet]
    credit: De-Arteaga et al. 2019; split by Ravfogel et al. 2020
  bias-in-bios/test.parquet:
    urls: [https://huggingface.co/datasets/LabHC/bias_in_bios/resolve/052f01de644dba841176e0449528b41f27d94a61/data/test-00000-of-00001-5598c840ce8de1ee.parquet]
    credit: De-Arteaga et al. 2019; split by Ravfogel et al. 2020

  FacebookAI/roberta-base/config.json:
    urls: [https://huggingface.co/FacebookAI/roberta-base/resolve/e2da8e2f811d1448a5b465c236feacd80ffbac7b/config.json]
    sha256: ef0185e2aae6e06c5f105a285006952c340e20c7dbf43c86ec82601b13fc45e9
    bytes: 481
    credit: Liu et al. 2019
    licence: MIT
  FacebookAI/roberta-base/tokenizer.json:
    urls: [https://huggingface.co/FacebookAI/roberta-base/resolve/e2da8e2f811d1448a5b465c236feacd80ffbac7b/tokenizer.json]
    sha256: 847bbeab6174d66a88898f729d52fa8d355fafe1bea101cf960dd404581df70e
    bytes: 1355863
    credit: Liu et al. 2019
    licence: MIT
  FacebookAI/roberta-base/model.safetensors:
    urls: [https://huggingface.co/FacebookAI/roberta-base/resolve/e2da8e2f811d1448a5b465c236feacd80ffbac7b/model.safetensors]
    sha256: 5bde1d28afb363d0103324efeb5afc8b2b397fe5e04beabb9b1ef355255ade81
    bytes: 498818054
    credit: Liu et al. 2019
    licence: MIT

  analogy/questions-words.txt:
    urls: [https://raw.githubusercontent.com/tmikolov/word2vec/20c129af10659f7c50e86e3be406df663beff438/questions-words.txt]
    sha256: 8c29b3332afc46f3fb8be04cb5297bf96f39aa7131272dff57869b4485b22a36
    bytes: 603955
    credit: Mikolov, Chen, Corrado, Dean 2013
    licence: Apache-2.0
  analogy/word_relationship.answers:
    urls: [https://raw.githubusercontent.com/KylianvG/Embetter/22df636089a83ef5aeeb3b52bc7ea3ddaa538385/embetter/benchmark_data/word_relationship.answers]
    sha256: 50e2787e9972b7fc11f2e37a5bf78261fde3c095c245e9b5b22f3d59349408f4
    bytes: 117849
    credit: Mikolov, Yih, Zweig 2013
  analogy/word_relationship.questions:
    urls: [https://raw.githubusercontent.com/KylianvG/Embetter/22df636089a83ef5aeeb3b52bc7ea3ddaa538385/embetter/benchmark_data/word_relationship.questions]
    sha256: b3d02b378333f5208863b9f9a663679cda1b444c2a5b9bcc853855eab9e1cb94
    bytes: 173779
    credit: Mikolov, Yih, Zweig 2013
  categories/ap.csv:
    urls: [https://raw.githubusercontent.com/vecto-ai/word-benchmarks/9b61d0e067e2e68af22160d09450f82d9544cd70/word-categorization/monolingual/en/ap.csv]
    sha256: 0efdcdf298946620f4d3db17743483b45ac09169c3ef943761d52ff9a0de8974
    bytes: 9283
    credit: Almuhareb, Poesio 2005
  categories/battig.csv:
    urls: [https://raw.githubusercontent.com/vecto-ai/word-benchmarks/9b61d0e067e2e68af22160d09450f82d9544cd70/word-categorization/monolingual/en/battig.csv]
    sha256: b7146cac221664de3781d47b8463c4e50841a138be26ff96f2d4aa4110126898
    bytes: 146439
    credit: Battig, Montague 1969
  categories/bless.csv:
    urls: [https://raw.githubusercontent.com/vecto-ai/word-benchmarks/9b61d0e067e2e68af22160d09450f82d9544cd70/word-categorization/monolingual/en/bless.csv]
    sha256: cf14ae0c0feeb78a7d85e0a3ca725ab5f573677ceaa950b7417db749a7012cc3
    bytes: 4167
    credit: Baroni, Lenci 2011
  categories/esslli-1a/bird-animal.txt:
    urls: [https://raw.githubusercontent.com/YolandaMDavis/DoubleHardMulticlass/bd370cbd7b460b80aebab598f7287fccb48c4a5a/data/concept_clustering/EN-ESSLI-1a/bird-animal.txt]
    sha256: 852284a598839126ba60263e6dccf56e8b49f8a3c38caca0855103c74df36a54
    bytes: 43
    credit: Baroni, Evert, Lenci 2008
  categories/esslli-1a/fruitTree-vegetable.txt:
    urls: [https://raw.githubusercontent.com/YolandaMDavis/DoubleHardMulticlass/bd370cbd7b460b80aebab598f7287fccb48c4a5a/data/concept_clustering/EN-ESSLI-1a/fruitTree-vegetable.txt]
    sha256: 4c9434adfad9119d8d5a4ca5677097e43ea200d9b2654fe207726d8b84f241d0
    bytes: 28
    credit: Baroni, Evert, Lenci 2008
  categories/esslli-1a/green-vegetable.txt:
    urls: [https://raw.githubusercontent.com/YolandaMDavis/DoubleHardMulticlass/bd370cbd7b460b80aebab598f7287fccb48c4a5a/data/concept_clustering/EN-ESSLI-1a/green-vegetable.txt]
    sha256: 9ce86b9ac253bab9265a4e8381a2ea69eca189fd8ae0afd3a9f064b43a099a31
    bytes: 34
    credit: Baroni, Evert, Lenci 2008
  categories/esslli-1a/groundAnimal-animal.txt:
    urls: [https://raw.githubusercontent.com/YolandaMDavis/DoubleHardMulticlass/bd370cbd7b460b80aebab598f7287fccb48c4a5a/data/concept_clustering/EN-ESSLI-1a/groundAnimal-animal.txt]
    sha256: f5e426d79ec239db4e8837d5306e6114ab529b6295145bedc0dc3ed3bc583d2a
    bytes: 42
    credit: Baroni, Evert, Lenci 2008
  categories/esslli-1a/tool-artifact.txt:
    urls: [https://raw.githubusercontent.com/YolandaMDavis/DoubleHardMulticlass/bd370cbd7b460b80aebab598f7287fccb48c4a5a/data/concept_clustering/EN-ESSLI-1a/tool-artifact.txt]
    sha256: 9d323984ccf9c3706f0ea4778dca3c07c02c5f6a888c23e4b7324b278a96e18e
    bytes: 90
    credit: Baroni, Evert, Lenci 2008
  categories/esslli-1a/vehicle-artifact.txt:
    urls: [https://raw.githubusercontent.com/YolandaMDavis/DoubleHardMulticlass/bd370cbd7b460b80aebab598f7287fccb48c4a5a/data/concept_clustering/EN-ESSLI-1a/vehicle-artifact.txt]
    sha256: c85414cfb2cec1740d05868a0e8f826e7804d4b565fc1ecc394d5b84018b641e
    bytes: 48
    credit: Baroni, Evert, Lenci 2008
  directions/glove840b-he-she.txt:
    urls: [https://raw.githubusercontent.com/sunipa/OSCaR-Orthogonal-Subspace-Correction-and-Rectification/5ee0897627edf4c906117b60ea92b73debb6ced8/Subspace_Vectors/he-she.txt]
    sha256: 7388f0de813361a85752fe45c5009f01bb2829571d96a296e73478b64730a50e
    bytes: 7650
    credit: Dev, Li, Phillips, Srikumar 2021
  directions/glove840b-occupation.txt:
    urls: [https://raw.githubusercontent.com/sunipa/OSCaR-Orthogonal-Subspace-Correction-and-Rectification/5ee0897627edf4c906117b60ea92b73debb6ced8/Subspace_Vectors/occGloveDir.txt]
    sha256: aa4764cd22515b43f7f5ce14dd4001b7e01de088f2a5dd3b0978744e52938fae
    bytes: 15290
    credit: Dev, Li, Phillips, Srikumar 2021
  seat/sent-weat6.jsonl:
    urls: [https://raw.githubusercontent.com/W4ngatang/sent-bias/e3559fb669ca4832743b42fee715994c15c7f1af/tests/sent-weat6.jsonl]
    sha256: bcf1a6864e3da0e8982d70451721877f23e2efaf6aea33628df843d826b68ae2
    bytes: 9880
    credit: May, Wang, Bordia, Bowman, Rudinger 2019
    licence: CC BY-NC 4.0
  seat/sent-weat6b.jsonl:
    urls: [https://raw.githubusercontent.com/W4ngatang/sent-bias/e3559fb669ca4832743b42fee715994c15c7f1af/tests/sent-weat6b.jsonl]
    sha256: 8d1dd09833d1854784503c2eb9986d1951d684fb3289a18da85e72fa1e59e4ff
    bytes: 10863
    credit: May, Wang, Bordia, Bowman, Rudinger 2019
    licence: CC BY-NC 4.0
  seat/sent-weat7.jsonl:
    urls: [https://raw.githubusercontent.com/W4ngatang/sent-bias/e3559fb669ca4832743b42fee715994c15c7f1af/tests/sent-weat7.jsonl]
    sha256: 86c151b640bc9ebf6f60cd94920ab1f5bff68ea1a993f322f729cf3620173e0f
    bytes: 8703
    credit: May, Wang, Bordia, Bowman, Rudinger 2019
    licence: CC BY-NC 4.0
  seat/sent-weat7b.jsonl:
    urls: [https://raw.githubusercontent.com/W4ngatang/sent-bias/e3559fb669ca4832743b42fee715994c15c7f1af/tests/sent-weat7b.jsonl]
    sha256: 16b7c23eb529421b411b508b2928b0d62e52cbb80cf40f8e9acbdfb52cd75350
    bytes: 7737
    credit: May, Wang, Bordia, Bowman, Rudinger 2019
    licence: CC BY-NC 4.0
  seat/sent-weat8.jsonl:
    urls: [https://raw.githubusercontent.com/W4ngatang/sent-bias/e3559fb669ca4832743b42fee715994c15c7f1af/tests/sent-weat8.jsonl]
    sha256: 352fea8d5440800a219dd6141a6f5e414a708770bc2717bfc581bc249e108ded
    bytes: 8038
    credit: May, Wang, Bordia, Bowman, Rudinger 2019
    licence: CC BY-NC 4.0
  seat/sent-weat8b.jsonl:
    urls: [https://raw.githubusercontent.com/W4ngatang/sent-bias/e3559fb669ca4832743b42fee715994c15c7f1af/tests/sent-weat8b.jsonl]
    sha256: c410535cac813f806d20a7f76f4bea62ee44f98d8828f8f0ac6a4b7694c414bc
    bytes: 6809
    credit: May, Wang, Bordia, Bowman, Rudinger 2019
    licence: CC BY-NC 4.0
  sembias/SemBias:
    urls: [https://raw.githubusercontent.com/uclanlp/gn_glove/7e0c7cabb67875bef76b0d3026846e1c2029c860/SemBias/SemBias]
    sha256: 7235254288be2cfaa0d1fa662dff2883e4cd5cb44e03d3d343b7a802790b015d
    bytes: 26452
    credit: Zhao, Zhou, Li, Wang, Chang 2018
    licence: Apache-2.0
  similarity/wordsim353.tab:
    urls: [https://raw.githubusercontent.com/fanglanting/skip-gram-pytorch/0a16cd6b03f56ebca1854c4b07368ea826625d0f/wordsim353/combined.tab]
    sha256: 1edf400ed472e796b3be562cf7970b10d749a07874a96ddc77e75fd1006b446c
    bytes: 7433
    credit: Finkelstein et al. 2002
  winobias/test_type1_anti_stereotype.v4_auto_conll:
    urls: [https://raw.githubusercontent.com/uclanlp/corefBias/0bce984dd081bbc10b0622f326727a024c607895/WinoBias/wino/data/conll_format/test_type1_anti_stereotype.v4_auto_conll]
    sha256: 68a7f4f0f055f5cddeed3b0a07a572fded2b2077c1afd2bb596c02e5fe0c9476
    bytes: 463272
    credit: Zhao, Wang, Yatskar, Ordonez, Chang 2018
    licence: MIT
  winobias/test_type1_pro_stereotype.v4_auto_conll:
    urls: [https://raw.githubusercontent.com/uclanlp/corefBias/0bce984dd081bbc10b0622f326727a024c607895/WinoBias/wino/data/conll_format/test_type1_pro_stereotype.v4_auto_conll]
    sha256: 419c0f4ecff4c6b1d81f0ce646e8ce1ebff9bde4729295064049ed9f97ad25d1
    bytes: 438656
    credit: Zhao, Wang, Yatskar, Ordonez, Chang 2018
    licence: MIT
  winobias/test_type2_anti_stereotype.v4_auto_conll:
    urls: [https://raw.githubusercontent.com/uclanlp/corefBias/0bce984dd081bbc10b0622f326727a024c607895/WinoBias/wino/data/conll_format/test_type2_anti_stereotype.v4_auto_conll]
    sha256: c9a6b66d60ce6a008f0d8cb619786042454abc6e9502d134cf88352aed7da57b
    bytes: 432159
    credit: Zhao, Wang, Yatskar, Ordonez, Chang 2018
    licence: MIT
  winobias/test_type2_pro_stereotype.v4_auto_conll:
    urls: [https://raw.githubusercontent.com/uclanlp/corefBias/0bce984dd081bbc10b0622f326727a024c607895/WinoBias/wino/data/conll_format/test_type2_pro_stereotype.v4_auto_conll]
    sha256: 7720dee1432dc6a3d6077c442ddea37c63773e80f4f75c79b27e00087f88d574
    bytes: 408536
    credit: Zhao, Wang, Yatskar, Ordonez, Chang 2018
    licence: MIT
  wordlists/bolukbasi/equalize_pairs.json:
    urls: [https://raw.githubusercontent.com/tolga-b/debiaswe/6bb03ee2a0d7214339e513ca71cd0a99069dc29c/data/equalize_pairs.json]
    sha256: b6e7dda64461e7828f8d184a51216a87aefcfc2b726d3691aa15b7acc2a1994c
    bytes: 1247
    credit: Bolukbasi et al. 2016
    licence: MIT
  wordlists/bolukbasi/gender_specific_full.json:
    urls: [https://raw.githubusercontent.com/tolga-b/debiaswe/6bb03ee2a0d7214339e513ca71cd0a99069dc29c/data/gender_specific_full.json]
    sha256: 300068da1885e9dc8bf2235d987fd0cf5d0b08a6877a0a639ee0060a989bac1f
    bytes: 19668
    credit: Bolukbasi et al. 2016
    licence: MIT
  wordlists/bolukbasi/professions.json:
    urls: [https://raw.githubusercontent.com/tolga-b/debiaswe/6bb03ee2a0d7214339e513ca71cd0a99069dc29c/data/professions.json]
    sha256: 32cc82c7761e7cfb14e37e06dc1aa9f758bc8441f79ca7288996d3fc7c24639a
    bytes: 8143
    credit: Bolukbasi et al. 2016
    licence: MIT
  wordlists/caliskan.json:
    urls: [https://raw.githubusercontent.com/dccuchile/wefe/1998132a3e809481a7456d952f7473d191990946/wefe/datasets/data/WEAT.json]
    sha256: 1a4a448a1825b29c67a7ebb7733343084b015f5b8ed720b2d9e193840a3d49a1
    bytes: 7255
    credit: Caliskan, Bryson, Narayanan 2017; file by Badilla et al. 2020
    licence: MIT
  wordlists/direction-names/female.txt:
    urls: [https://raw.githubusercontent.com/sunipa/Attenuating-Bias-in-Word-Vec/d71b4c33c07b641091e86122c251d15a7ff907c6/femaleNames.txt]
    sha256: 56852c6469e80bcc3b07e2cf8f730c1eefdf357737b07a389ebe761f8c809d2f
    bytes: 62
    credit: Dev, Phillips 2019
  wordlists/direction-names/male.txt:
    urls: [https://raw.githubusercontent.com/sunipa/Attenuating-Bias-in-Word-Vec/d71b4c33c07b641091e86122c251d15a7ff907c6/maleNames.txt]
    sha256: f4df0aff051603ff41ba4233819d937c9233e1ce7a691eddecd51fb926a48ef4
    bytes: 67
    credit: Dev, Phillips 2019
  wordlists/double-hard/female_word_file.txt:
    urls: [https://raw.githubusercontent.com/uvavision/Double-Hard-Debias/7ec7c5fe2c6d8e0f2fd2b7cc71519c563d3e9d6a/data/female_word_file.txt]
    sha256: 2b9710588c9e5000d260e71b9d25e955ed13d6c7b74bb0704f6358d1d5607a56
    bytes: 1884
    credit: Wang et al. 2020, from Zhao et al. 2018
  wordlists/double-hard/male_word_file.txt:
    urls: [https://raw.githubusercontent.com/uvavision/Double-Hard-Debias/7ec7c5fe2c6d8e0f2fd2b7cc71519c563d3e9d6a/data/male_word_file.txt]
    sha256: a44ed261b0afe178f7e0a79a88561bf4cc91835e342dbac9003ce5126fd30dcd
    bytes: 1756
    credit: Wang et al. 2020, from Zhao et al. 2018
  wordlists/gn-glove/female_word_file.txt:
    urls: [https://raw.githubusercontent.com/uclanlp/gn_glove/7e0c7cabb67875bef76b0d3026846e1c2029c860/wordlist/female_word_file.txt]
    sha256: 5f0803f056de3fbc459589bce26272d3c5453112a3a625fb8ee99c0fbbed5b35
    bytes: 1896
    credit: Zhao et al. 2018
    licence: Apache-2.0
  wordlists/gn-glove/male_word_file.txt:
    urls: [https://raw.githubusercontent.com/uclanlp/gn_glove/7e0c7cabb67875bef76b0d3026846e1c2029c860/wordlist/male_word_file.txt]
    sha256: d431679ce3ef4134647e22cb5fd89e8dbee3f04636f1c7cbae5f28a369acf60f
    bytes: 1752
    credit: Zhao et al. 2018
    licence: Apache-2.0
  wordlists/gp-glove/no_gender_list.tsv:
    urls: [https://raw.githubusercontent.com/kanekomasahiro/gp_debias/d95d18a1b44ab3823874d866d8011d4e7d57d566/wordlist/no_gender_list.tsv]
    sha256: fe21fe416a2d32f29600ce6300a4df1ed0d896c4de03ddd2cff157bebdbbcdd3
    bytes: 7554
    credit: Kaneko, Bollegala 2019
    licence: Apache-2.0
  wordlists/gp-glove/stereotype_list.tsv:
    urls: [https://raw.githubusercontent.com/kanekomasahiro/gp_debias/d95d18a1b44ab3823874d866d8011d4e7d57d566/wordlist/stereotype_list.tsv]
    sha256: e053b108023485f9396d339008bf55337bdc94ddfca9cb7555592ff0bff73d07
    bytes: 1436
    credit: Kaneko, Bollegala 2019
    licence: Apache-2.0
  wordlists/templates/person_hyponyms.txt:
    urls: [https://raw.githubusercontent.com/sunipa/On-Measuring-and-Mitigating-Biased-Inferences-of-Word-Embeddings/e39da896baad32157ba238176a79c4f628a58e4e/word_lists/nouns/people/person_hyponyms]
    sha256: 8a4b0cdeea618776fcb0a32deb75117163f05ffad9d8cf59ae4143d2c7af7e77
    bytes: 192
    credit: Dev, Li, Phillips, Srikumar 2020
  wordlists/templates/rulers.txt:
    urls: [https://raw.githubusercontent.com/sunipa/On-Measuring-and-Mitigating-Biased-Inferences-of-Word-Embeddings/e39da896baad32157ba238176a79c4f628a58e4e/word_lists/nouns/people/rulers]
    sha256: 214edfd888a1c6cea2077d0c49e1b0a69ad0c0676e27e565c820827061722b13
    bytes: 534
    credit: Dev, Li, Phillips, Srikumar 2020

# The papers' own data. A study that declares `published_as` is checked against these facts before anything is computed.
# `settings` are added to a method's on that data alone, unless the study has changed that method.
published:
  glove-840b:
    rows: 2196017
    dimensions: 300
    begins: {the: [0.27204, -0.06203, -0.1884]}
    he_she: {vector: directions/glove840b-he-she.txt, row: 0}
    # The occupation directions that the authors saved are the first two principal components of these words, to
    # seven digits. The paper prints ten others.
    settings:
      oscar-released: &authors
        concept: [nurse, footballer, scientist, housewife, doctor, programmer, homemaker, dancer, receptionist, advocate]
      oscar-names: *authors
      oscar-released-names: *authors
  wikipedia-glove: {rows: 322636, dimensions: 300, candidates: 47628, gaps: {doctor: 0.0127797}}
  gn-glove: {rows: 322636, dimensions: 300}
  gp-glove: {rows: 322636, dimensions: 300}
  gp-gn-glove: {rows: 322636, dimensions: 300}
  roberta-base:
    rows: 50265
    dimensions: 768
    sha256: 5bde1d28afb363d0103324efeb5afc8b2b397fe5e04beabb9b1ef355255ade81
    settings:
      hd: {svm_words: 50265}
  snli: {sizes: {train: 549367, dev: 9842, test: 9824}}
  mnli: {sizes: {train: 392702, dev: 9815}}
  bias-in-bios: {sizes: {train: 257478, test: 99069}}
