"""The page, for `streamlit run app.py`. `scorer app` serves the same one, and can let phones in too."""

import streamlit as st

from scorer.ui.launch import for_streamlit_run

app = st.App(**for_streamlit_run())
