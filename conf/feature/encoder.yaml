# @package _global_
# style, and one more family: a passage's vector from a pretrained model. Needs the encoder extra.
feature:
  name: encoder
  families: [phrases, stems, characters, shapes, punctuation, encoder]
  encoder: FacebookAI/xlm-roberta-base  # a name on Hugging Face, or a folder
  revision: null  # a commit or tag; null: the latest, which the model then records
  size: 8000
  scaling: unit
  sample_words: 150
  pretrained: true
model:
  steps: 20
  seeds: 1
