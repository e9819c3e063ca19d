"""What stands round Streamlit's server. The app also runs without it, only slower."""
