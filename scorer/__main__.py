"""`python -m scorer` is the `scorer` command."""

from scorer.cli import main

raise SystemExit(main())
