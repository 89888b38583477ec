"""Pictures served through Streamlit's media store, which has no public way in."""

from streamlit.runtime import get_instance


def picture_url(jpeg: bytes) -> str:
    """Where the browser can fetch a picture, once, instead of receiving it again after every tap."""
    return get_instance().media_file_mgr.add(jpeg, "image/jpeg", f"picture-{hash(jpeg)}").lstrip("/")
