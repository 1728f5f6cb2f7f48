# @package _global_
# How Hydra behaves in every command.
hydra:
  run:
    dir: outputs/${now:%Y-%m-%d}/${now:%H-%M-%S-%f}
  sweep:
    dir: outputs/${now:%Y-%m-%d}/${now:%H-%M-%S-%f}-sweep
    subdir: ${hydra.job.num}
  # A run writes its own config.yaml with its results, so that a failed one leaves nothing.
  output_subdir: null
  callbacks:
    sweep:
      _target_: stylonet.cli.sweeps.Watch
  help:
    template: |-
      stylonet ${hydra.job.config_name} [-m] [SETTING=VALUE ...]

      With -m, values separated by commas make a sweep. hydra.run.dir=FOLDER chooses where a run goes.

      ${groups:${hydra.job.config_name}}Settings and their defaults:

      $CONFIG
