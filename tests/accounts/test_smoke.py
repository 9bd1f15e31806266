from tests.support.playing import Visitor
def test_it(dailies, django_assert_num_queries):
    v=Visitor(); a=v.start("fan"); v.reload(a)["id"]; v.sign_up("Søren")
    assert v.get("/me").json()["player"]=="Søren"
    with django_assert_num_queries(3): v.play(a,a["legal"][0])
    v.submit("/accounts/logout/"); assert v.get("/me").json()["player"] is None
    v.sign_in("SØREN"); assert v.reload(a)["id"]
