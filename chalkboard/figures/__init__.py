"""Records to Plotly figures. They are plain dictionaries: validating them on each edit would be slow."""
