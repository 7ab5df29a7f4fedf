title: "The bundled weights"
description: >-
  Rebuilds all that spacy_oposum/bundled/ has learned, in place, from corpora and public models. In a
  clone with every extra installed: `spacy project run bundle recipes --vars.data /path/to/corpora`.
  Each part learns from those before it, so after one, rebuild the later ones too.

# Paths are relative to this folder.
vars:
  data: ../assets/corpora
  cache: ../cache # keeps the teachers' answers between runs
  device: auto # or cpu, or gpu

workflows:
  bundle: [subwords, segmenter, opinions, salience, transformer, multilingual, points]

commands:
  - name: subwords
    help: The subwords of `fast` and their table (pieces.txt, subwords.safetensors).
    script:
      - python __main__.py --part subwords --data "${vars.data}" --cache "${vars.cache}" --device ${vars.device}
    no_skip: true

  - name: segmenter
    help: The clause segmenter of `fast`.
    script:
      - python __main__.py --part segmenter --data "${vars.data}" --cache "${vars.cache}" --device ${vars.device}
    no_skip: true

  - name: opinions
    help: The words, aspects, signs and requests of `fast` (words.txt, aspects and polarity.safetensors).
    script:
      - python __main__.py --part opinions --data "${vars.data}" --cache "${vars.cache}" --device ${vars.device}
    no_skip: true

  - name: salience
    help: The salience ranker, which reads the scores of the parts above.
    script:
      - python __main__.py --part salience --data "${vars.data}" --cache "${vars.cache}" --device ${vars.device}
    no_skip: true

  - name: transformer
    help: What `transformer` adds to its encoder. It goes on from a checkpoint in the cache.
    script:
      - python __main__.py --part transformer --data "${vars.data}" --cache "${vars.cache}" --device ${vars.device}
    no_skip: true

  - name: multilingual
    help: What `multilingual` adds to its encoder, likewise.
    script:
      - python __main__.py --part multilingual --data "${vars.data}" --cache "${vars.cache}" --device ${vars.device}
    no_skip: true

  - name: points
    help: The point matcher of `fast`, which `transformer` teaches, and the plain names of points.
    script:
      - python __main__.py --part points --data "${vars.data}" --cache "${vars.cache}" --device ${vars.device}
    no_skip: true
