# @package _global_
# A sweep's jobs as a Slurm array. Needs the slurm extra.
defaults:
  - override /hydra/launcher: submitit_slurm

hydra:
  launcher:
    partition: null
    timeout_min: 60
    cpus_per_task: 2
    mem_gb: 4
    setup:
      - export OMP_NUM_THREADS=${hydra.launcher.cpus_per_task}
