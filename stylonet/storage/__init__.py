"""Models and references on disk: versioned JSON and safetensors. Opening one runs nothing."""
