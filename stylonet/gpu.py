"""Whether there is a GPU to run on."""


def gpu_works() -> bool:
    """A card may be "available" though the installed PyTorch has no kernels for it."""
    import torch

    try:
        return torch.cuda.is_available() and bool(torch.ones(2, device="cuda").sum() == 2)
    except (RuntimeError, AssertionError):  # a build for the CPU alone raises the second
        return False
