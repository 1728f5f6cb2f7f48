defaults:
  - _self_
  - feature: style  # may adjust `model` and `folds` to suit its inputs
  - experiment: null
  - launcher: null
  - search: null
  - common
  - override hydra/job_logging: none
  - override hydra/hydra_logging: none

corpus: federalist  # or a folder, a CSV or TSV table, or an ebook of the Federalist
authors: null  # the candidates; null: every known author (the Federalist: Hamilton and Madison).
               # With one, the run is a verification
unknown: null  # known texts to put in question, by name or pattern: [octavia,ep*]
writers: null  # for mail and chat, whose messages to read; null: every sender with enough text
reference: auto  # other writers: auto (the nearest), none, one that `stylonet references` lists,
                 # a corpus, or a pretrain run's folder
closed: false  # true if a candidate is known to have written every text
label: null  # the table's column to learn, instead of author
text_characters: 180000  # the most that training reads of one known text; null: all of it
study: null  # a published study to print beside the run: federalist_64

feature:
  analyzer: null  # your own function from a text to its terms, as module.function. It replaces the
                  # feature set's families, unless feature.families lists analyzer among them

model:
  hidden: null  # layer sizes, such as [32,16]; null: one layer, 16 wider than there are authors
  activation: relu  # tanh, sigmoid, relu or gelu
  loss: squared_error  # or cross_entropy, which does worse with few texts and many inputs
  dropout: 0.0
  weight_decay: 0.25
  optimizer: lbfgs  # lbfgs, cg (conjugate gradient) or adamw
  learning_rate: 0.02  # for adamw; the others find their own steps
  steps: 25  # for adamw, ten updates each
  seeds: 3  # networks averaged per family

baselines:
  words: 500  # the commonest words that the distances and chi-squared compare
  # Any of mosteller_wallace, mosteller_wallace_poisson, eder, argamon, minmax, simple, lambda_g
  extra: [mosteller_wallace]
  # scikit-learn's, on the run's features: baselines.classifiers.svm._target_=sklearn.svm.LinearSVC
  classifiers: {}

folds: 5  # with at least as many folds as works, each work is held out alone
window: 400  # words read at a time along a long text
evidence: 150  # the texts in question that get their clues listed; null: all of them
seed: 0
device: auto  # auto, cpu or cuda
