from accounts.models.keys import Invitation, Session, Token
from accounts.models.letter import Letter
from accounts.models.player import NameChange, Player, RemovedName

__all__ = ["Invitation", "Letter", "NameChange", "Player", "RemovedName", "Session", "Token"]
