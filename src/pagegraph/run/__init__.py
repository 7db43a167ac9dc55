"""From files to results: one file, a batch over all cores, or an archive on Ray."""

# Seconds that one page may take. A healthy one takes a few, so only a hang reaches this.
DEFAULT_TIMEOUT = 120
