"""Streamlit imports this once, for its server, and runs it as a script for the home page."""

import streamlit as st
from starlette.middleware import Middleware

from chalkboard.panels import home
from chalkboard.server.files import QuickFiles
from chalkboard.server.renewal import renewed_by_a_push

if __name__ == "__main__":
    home.draw()
else:
    app = st.App(__file__, middleware=[Middleware(QuickFiles)], lifespan=renewed_by_a_push)
