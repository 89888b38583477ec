"""What the page holds and how a tap changes it. Nothing here draws."""
