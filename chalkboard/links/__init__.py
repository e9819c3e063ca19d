"""Each page's inputs, declared once. A declaration drives the control, the checks and the link."""
