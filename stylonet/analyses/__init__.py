"""The classic studies. Each module has its `Options` and ``run(material, options) -> Study``."""
