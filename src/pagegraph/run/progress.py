"""The progress bar of a batch."""

from tqdm import tqdm


class Bar(tqdm):
    monitor_interval = 0  # tqdm's monitor is a thread, and a process with threads cannot fork its workers

    def __init__(self, files: int, **options: bool) -> None:
        super().__init__(total=files, unit="file", miniters=1, **options)
