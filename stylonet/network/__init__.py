"""The perceptron, its optimisers and its training loop. Torch lives here."""
