import wight
import wight_engine.types


def test_wight_has_every_name_of_the_engine_and_its_own_components():
    assert set(wight_engine.__all__) <= set(wight.__all__)
    own = [name for name in wight_engine.__all__ if getattr(wight, name) is not getattr(wight_engine, name)]
    assert own == ["components"]


def test_no_type_of_the_library_hides_one_of_the_engines():
    assert len(set(wight.types.__all__)) == len(wight.types.__all__)
    assert all(getattr(wight.types, name) is getattr(wight_engine.types, name) for name in wight_engine.types.__all__)
