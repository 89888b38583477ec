"""From a file to upright sRGB pixels."""
