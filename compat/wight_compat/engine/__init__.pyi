"""The types of the alias `engine`."""

from wight_engine import DEFAULT_BUDGET as DEFAULT_BUDGET
from wight_engine import MAX_NAME_LENGTH as MAX_NAME_LENGTH
from wight_engine import OPTIONS as OPTIONS
from wight_engine import REFUSALS as REFUSALS
from wight_engine import REVISION as REVISION
from wight_engine import Game as Game
from wight_engine import IllegalCommand as IllegalCommand
from wight_engine import InvalidSetup as InvalidSetup
from wight_engine import UnknownRevision as UnknownRevision
from wight_engine import components as components
