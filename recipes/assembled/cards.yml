# The metadata of an assembled pipeline: what it covers, what it learned from, and on what terms.
without_corpora:
  name: oposum_transformer
  description: Clauses, aspects, polarity and summaries of English reviews.
  languages: [en]
  sources:
    - &bundled {name: "spacy-oposum's bundled weights; see their model card"}
    - &stars {name: nlptown/bert-base-multilingual-uncased-sentiment, license: MIT}
    - &sst2 {name: distilbert/distilbert-base-uncased-finetuned-sst-2-english, license: Apache 2.0}
    - &vader {name: VADER, author: Hutto and Gilbert (2014), license: MIT}

transformer:
  name: oposum_transformer
  description: Clauses, aspects, polarity and summaries of English reviews. For non-commercial use only.
  languages: [en]
  license: Non-commercial
  notes: Trained on all of GUM's genres, some of which are licensed for non-commercial use only.
  sources:
    - *bundled
    - *stars
    - *sst2
    - *vader
    - &gum {name: GUM, author: Zeldes (2017), license: "by genre, some non-commercial"}
    - &oposum {name: OPOSUM's dev reviews, author: Angelidis and Lapata (2018), license: Apache 2.0}
    - &opener {name: OpeNER, author: Agerri et al. (2013), license: none stated}
    - &rated {name: Rated Amazon and TripAdvisor reviews, license: "published for research; unverified"}

multilingual:
  name: oposum_multilingual
  description: >-
    Clauses, aspects, polarity and summaries of reviews in Catalan, Basque, Spanish and English.
    For non-commercial use only.
  languages: [ca, eu, es, en]
  license: CC BY-NC 3.0
  notes: >-
    Trained on MultiBooked and on all of GUM's genres. MultiBooked and some of those genres are
    licensed for non-commercial use only. Do not use these weights commercially.
  sources:
    - {name: MultiBooked, author: "Barnes, Badia and Lambert (2018)", license: CC BY-NC 3.0}
    - {name: The Basque RST TreeBank, author: Iruskieta et al. (2013), license: use with citation}
    - *stars
    - *sst2
    - *vader
    - *gum
    - *oposum
    - *opener
    - *rated
