"""Start a GPU, if there is one to run on."""

from threading import Lock

lazy import torch

_starting = Lock()


def start_gpu() -> bool:
    """Whether it works. A card may be "available" though PyTorch has no kernels for it."""
    # PyTorch loads CUDA's linear algebra at the first call, and a second thread that arrives
    # meanwhile fails (pytorch issue 90613).
    with _starting:
        try:
            if not torch.cuda.is_available():
                return False
            return bool(torch.linalg.eigvalsh(torch.ones(2, 2, device="cuda")).sum() > 1)
        except RuntimeError, AssertionError:  # a build for the CPU alone raises the second
            return False
