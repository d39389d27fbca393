from mathcheck.claims.verdict import Binding, Counterexample
from mathcheck.render.formulas import counterexample_html


def test_a_side_that_is_a_number_is_not_equated_with_itself():
    html = counterexample_html(Counterexample((), (Binding("y^2", "0"), Binding("0", "0"))))
    assert 'data-tex="y^2 = 0"' in html
    assert 'data-tex="0 = 0"' not in html
