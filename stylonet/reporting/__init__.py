"""Show results: on the terminal, in files, as figures, as pages and in TensorBoard."""
