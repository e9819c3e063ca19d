"""One module for each page: from its inputs to its records and its document, and its own edits."""
