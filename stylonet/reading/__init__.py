"""From files to documents: formats, layouts, tables, and mail."""
