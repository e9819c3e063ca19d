from tests.walk.model import PLANS
from tests.walk.walk import Walk


def test_a_short_walk_through_every_page(browser):
    with Walk(browser, seed=1) as walk:
        for number, page in enumerate(PLANS):
            if walk.tab.now.page != page:
                walk.pages = (walk.tab.now.page, page)
                walk.act("leave")
            walk.pages = (page,)
            walk.burst(6, including=[("drop", "reload", "back_or_forward")[number % 3]])
            walk.burst(6, including=["drag", *["restart"] * (page == "perceptron")])
        assert walk.counts.total() > 100
