title: "spacy-oposum"
description: >-
  Train, evaluate and package review summarizers. `spacy project run train` works on the sample.
  Set variables after a dot: `spacy project run train . --vars.reviews my.csv`. See docs/training.md.

vars:
  name: reviews # of the folders under corpus/ and training/, and of the package; no spaces
  version: "0.1.0"
  reviews: assets/sample_reviews.csv
  seeds: "" # a preset or a seed file; by default the codebook's, the labels', or those that fit
  codebook: "" # the points to count, such as out/codebook.yml
  lang: en
  config: configs/fast.cfg
  device: auto # or cpu, or gpu
  labels: "" # a corrected sheet, or labelled clauses
  teacher: auto # transformer, if its extra is installed; or none; or a pipeline of your own
  # On the command line, start flags with a space, or spaCy takes them for its own.
  prepare_flags: "" # such as " --other shoes.csv --text body"
  train_flags: "" # config overrides, such as " --system.seed 1"
  data: assets/corpora # the public corpora; name your own folder if you have them already
  oposum_repo: https://github.com/stangelid/oposum # or the path of a clone
  reproduce_flags: "" # such as " --full"
  opinions_config: configs/opinions_transformer.cfg # or configs/opinions_light.cfg

directories: [corpus, training, metrics, packages, assets/corpora/oposum, assets/corpora/space, assets/corpora/ssa]

# Weasel clones branches, not commits, and checks the checksums of single files only. Those here are
# of the copies behind the published figures, and have not been compared with a download.
assets:
  - dest: assets/corpora/oposum/gold
    description: OPOSUM's gold aspects, salience, polarities and summaries (Apache 2.0).
    git: {repo: "${vars.oposum_repo}", branch: master, path: data/gold}
  - dest: assets/corpora/spot/spot-yelp13-edus.txt
    description: SPOT's Yelp clauses (no terms stated).
    url: https://raw.githubusercontent.com/EdinburghNLP/spot-data/master/data/spot-yelp13-edus.txt
    checksum: f3b17942ca39482eec3c2f12cfc81382
    extra: true
  - dest: assets/corpora/space/seeds
    description: SPACE's seed words (MIT).
    git: {repo: "https://github.com/stangelid/qt", branch: main, path: data/seeds}
    extra: true
  - dest: assets/corpora/edu/gum-train.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-GUM/master/en_gum-ud-train.conllu
    extra: true
  - dest: assets/corpora/edu/basque-train.conllu
    url: https://raw.githubusercontent.com/disrpt/sharedtask2023/main/data/eus.rst.ert/eus.rst.ert_train.conllu
    checksum: 736a1376ccc1151f45a14ee983c41d85
    extra: true
  - dest: assets/corpora/edu/gum-dev.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-GUM/master/en_gum-ud-dev.conllu
    extra: true
  - dest: assets/corpora/edu/basque-dev.conllu
    url: https://raw.githubusercontent.com/disrpt/sharedtask2023/main/data/eus.rst.ert/eus.rst.ert_dev.conllu
    checksum: 747b5607a6072f7da86a9fc7e360f6ed
    extra: true
  - dest: assets/corpora/edu/gum-test.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-GUM/master/en_gum-ud-test.conllu
    extra: true
  - dest: assets/corpora/edu/basque-test.conllu
    url: https://raw.githubusercontent.com/disrpt/sharedtask2023/main/data/eus.rst.ert/eus.rst.ert_test.conllu
    checksum: 901ed8f428b1e17de03e2d8fa17677bc
    extra: true
  - dest: assets/corpora/ssa/multibooked_ca
    git: {repo: "https://github.com/jerbarnes/semeval22_structured_sentiment", branch: master, path: data/multibooked_ca}
    extra: true
  - dest: assets/corpora/ssa/multibooked_eu
    git: {repo: "https://github.com/jerbarnes/semeval22_structured_sentiment", branch: master, path: data/multibooked_eu}
    extra: true
  - dest: assets/corpora/ssa/opener_en
    git: {repo: "https://github.com/jerbarnes/semeval22_structured_sentiment", branch: master, path: data/opener_en}
    extra: true

workflows:
  train: [prepare, vectors, fit, evaluate]
  opinions: [opinions-train, opinions-evaluate]

# Commands that read a file named in a free-form variable cannot list it in `deps`, so they never skip.
# On Windows, Weasel passes quotes on. spacy_oposum removes them; quote nothing for other programs.
commands:
  - name: prepare
    help: Segment the reviews, hold some out, and have the teacher answer them.
    script:
      - >-
        python -m spacy_oposum prepare "${vars.reviews}" --output "corpus/${vars.name}" --lang ${vars.lang}
        --aspects "${vars.seeds}" --codebook "${vars.codebook}" --labels "${vars.labels}"
        --teacher "${vars.teacher}" --config "${vars.config}" --device ${vars.device} ${vars.prepare_flags}
    outputs: ["corpus/${vars.name}/train.spacy", "corpus/${vars.name}/dev.spacy"]
    no_skip: true

  - name: vectors
    help: Learn the domain's word vectors, if the config uses any.
    script:
      - python -m spacy_oposum vectors "corpus/${vars.name}/train.spacy" --output "corpus/${vars.name}/vectors" --lang ${vars.lang} --config "${vars.config}"
    deps: ["corpus/${vars.name}/train.spacy", "${vars.config}"]
    outputs: ["corpus/${vars.name}/vectors"]

  - name: fit
    help: Run `spacy train`, on a GPU where there is one, and keep the best weights.
    script:
      - >-
        python -m spacy_oposum train "${vars.config}" --output "training/${vars.name}" --device ${vars.device}
        --paths.train "corpus/${vars.name}/train.spacy" --paths.dev "corpus/${vars.name}/dev.spacy"
        --paths.word_vectors "corpus/${vars.name}/vectors" --paths.seeds "corpus/${vars.name}/aspects_and_points.yml"
        --nlp.lang ${vars.lang} ${vars.train_flags}
    deps: ["corpus/${vars.name}/train.spacy", "corpus/${vars.name}/dev.spacy", "${vars.config}"]
    outputs: ["training/${vars.name}/model-best"]
    no_skip: true

  - name: evaluate
    help: Show the scores on the held-out reviews, before and after.
    script:
      - python -m spacy_oposum scores "training/${vars.name}/model-best" --output "metrics/${vars.name}.json"
    deps: ["training/${vars.name}/model-best"]
    outputs: ["metrics/${vars.name}.json"]
    no_skip: true

  - name: package
    help: Build a wheel of the best checkpoint, which loads by name.
    script:
      - python -m spacy package training/${vars.name}/model-best packages --name ${vars.name} --version ${vars.version} --build wheel --force
    deps: ["training/${vars.name}/model-best"]
    outputs: ["packages/${vars.lang}_${vars.name}-${vars.version}"]

  - name: results
    help: In a clone, score the fast and transformer pipelines, and rewrite docs/results.md.
    script:
      - python benchmarks/results.py --data "${vars.data}"
    no_skip: true

  - name: reproduce
    help: Train the paper's systems, and rebuild its Tables 4 and 5.
    script:
      - python -m spacy_oposum reproduce configs/paper.cfg --data "${vars.data}" --device ${vars.device} --output metrics/paper.json ${vars.reproduce_flags}
    deps: [configs/paper.cfg]
    outputs: [metrics/paper.json]
    no_skip: true

  - name: opinions-train
    help: Train opinion_spans on Catalan, Basque and English together.
    script:
      - python -m spacy_oposum train "${vars.opinions_config}" --output training/opinions --device ${vars.device} --paths.train "${vars.data}/ssa/*/train.json" --paths.dev "${vars.data}/ssa/*/dev.json" ${vars.train_flags}
    deps: ["${vars.opinions_config}"]
    outputs: [training/opinions/model-best]
    no_skip: true

  - name: opinions-evaluate
    help: Score opinion_spans on each test split.
    script:
      - python -m spacy_oposum opinions evaluate training/opinions/model-best "${vars.data}/ssa/*/test.json" --device ${vars.device}
    deps: [training/opinions/model-best]
    no_skip: true

  - name: opinions-package
    help: Build a wheel of the opinion_spans pipeline, marked non-commercial.
    script:
      - python -m spacy package training/opinions/model-best packages --meta-path configs/opinions_meta.json --build wheel --force
    deps: [training/opinions/model-best]
    no_skip: true
