"""The page. Every edit is a plain function from position to position; Streamlit only shows the result."""
