"""Streamlit imports this once, for its server, and runs it as a script for the home page."""

import streamlit as st
from starlette.middleware import Middleware

from chalkboard.panels import home
from chalkboard.server import with_chores
from chalkboard.server.files import QuickFiles

if __name__ == "__main__":
    home.draw()
else:
    app = st.App(__file__, middleware=[Middleware(QuickFiles)], lifespan=with_chores)
