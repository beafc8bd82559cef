def test_a_student_follows_the_class_until_they_choose(school):
    grades = school.store.grades
    assert (grades.chosen(school.mei), grades.chosen(school.ada)) == (5, None)
    grades.choose(school.mei, 4)
    school.store.classes.set_grade(school.ada, school.adas.id, 6)
    assert [grades.chosen(actor) for actor in (school.mei, school.sam, school.ming)] == [4, 6, 7]


def test_students_get_their_own_teachers_overrides(school):
    grades = school.store.grades
    grades.override(school.ada, 5, ["circle_area", "rectangle_area"])
    grades.override(school.ada, 6, ["square_area"])
    grades.override(school.bo, 6, ["circle_area"])
    grades.reset(school.ada, 6)
    assert grades.overrides(school.mei) == grades.overrides(school.ada) == {5: {"circle_area", "rectangle_area"}}
    assert grades.overrides(school.ming) == {6: {"circle_area"}}
