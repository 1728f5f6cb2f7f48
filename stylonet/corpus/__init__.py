"""From files to documents: layouts, formats, the Federalist and the audit."""
