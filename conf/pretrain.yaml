defaults:
  - _self_
  - common
  - override hydra/job_logging: none
  - override hydra/hydra_logging: none

corpus: ???  # eight writers or more, in one language and in any layout that train reads
label: null  # the table's column that names the writer, instead of author
writers: null  # for mail and chat, whose messages to read; null: every sender with enough text
name: null  # what later runs call the reference; null: the corpus's name
typed: null  # true if no editor has touched the spelling and punctuation; null: true of mail and chat
seed: 0
