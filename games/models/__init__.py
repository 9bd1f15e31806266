from games.models.attempt import Attempt, KeptReview, Mode, Status
from games.models.daily import Daily

__all__ = ["Attempt", "Daily", "KeptReview", "Mode", "Status"]
