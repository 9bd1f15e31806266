"""The routes for dailies and attempts."""

from ninja import Router

from games.api import attempts, dailies, practice

router = Router()
router.add_router("/daily", dailies.router, tags=["dailies"])
router.add_router("/attempts", attempts.router, tags=["attempts"])
router.add_router("/practice", practice.router, tags=["attempts"])
