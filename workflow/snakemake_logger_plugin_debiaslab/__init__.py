"""Snakemake's messages, without the dozen lines that it prints for each of a run's hundreds of short jobs.

The default profile chooses it. Snakemake finds a logger only by a package of such a name, and imports it for any run.
"""

import logging
import sys

from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent


class LogHandler(LogHandlerBase):
    writes_to_stream = True
    writes_to_file = has_filter = has_formatter = needs_rulegraph = False
    jobs_have_started = False

    def emit(self, record: logging.LogRecord) -> None:
        asked, event = self.common_settings, getattr(record, "event", None)
        self.jobs_have_started |= event == LogEvent.JOB_STARTED
        is_detail = event == LogEvent.JOB_ERROR or (
            record.levelno < logging.WARNING and (event or self.jobs_have_started)
        )
        if is_detail and not (asked.dryrun or asked.verbose or asked.printshellcmds):
            return
        text = self.format(record)
        if text not in (None, "", "None"):
            print(text, file=sys.stdout if asked.dryrun else sys.stderr, flush=True)
