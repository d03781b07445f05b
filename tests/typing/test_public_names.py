import wight
import wight_engine.types


def test_wight_has_every_name_of_the_engine():
    names = set(wight_engine.__all__) - {"box_contents"}  # which `wight.components` adds to
    assert names <= set(wight.__all__)
    assert all(getattr(wight, name) is getattr(wight_engine, name) for name in names)


def test_no_type_of_the_library_hides_one_of_the_engines():
    assert len(set(wight.types.__all__)) == len(wight.types.__all__)
    assert all(getattr(wight.types, name) is getattr(wight_engine.types, name) for name in wight_engine.types.__all__)
