"""Text and files to numbers, and numbers back to text."""
