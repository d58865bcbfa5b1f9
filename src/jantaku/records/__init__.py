"""Game records: reading, writing and verifying them."""

from jantaku.records.files import load_records
from jantaku.records.formats import FORMATS, load_record, read_record, write_record
from jantaku.records.model import Failure, Record, RecordError
from jantaku.records.verification import Decision, decisions, refereed, verify

__all__ = [
    "FORMATS",
    "Decision",
    "Failure",
    "Record",
    "RecordError",
    "decisions",
    "load_record",
    "load_records",
    "read_record",
    "refereed",
    "verify",
    "write_record",
]
