"""The commands. Hydra lives here, and torch is imported only once the input has been checked."""
