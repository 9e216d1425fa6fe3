"""The process behind `desk --background`. It is told the project on its input, which others cannot read."""

import pickle
import sys

from ..files.errors import SynesthError
from .serving import serve

try:
    project, port = pickle.load(sys.stdin.buffer)
    serve(project, port, lambda link: None)
except SynesthError as error:
    sys.exit(str(error))
