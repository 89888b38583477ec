"""The server, its key, the bridge to the browser, and all that leans on Streamlit's internals."""
