"""What several of these tests look for."""

import re

BY_HAND = re.compile(r"^Build the \w+ on screen")
SURE = "The score is sure. Tap it to see why."
