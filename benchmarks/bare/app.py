"""The baseline: one input, one line of answer and one Plotly chart, with Streamlit's own settings."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

value = float(st.text_input("Value", "1"))
st.container(key="answer").write(f"The value is {value}.")
x = np.linspace(0, 1, 50)
st.container(key="picture").plotly_chart(go.Figure(go.Scatter(x=x, y=np.sin(value * x))))
