"""Positions and scores of both games. Imports no vision and no Streamlit."""
