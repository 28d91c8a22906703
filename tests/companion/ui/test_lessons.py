import pytest

from companion.language import _, set_language
from companion.lessons.course import ADVANCED, BASICS
from companion.lessons.steps import Play, Question, SetUp, cells_named

TABLET, SMALL_PHONE = (1280, 800), (360, 640)


def play_lesson(player, lesson):
    for step in lesson.steps:
        assert _(step.headline) in player.words and not player.clipped()
        if isinstance(step, Question):
            player.press(_(step.answers[step.right]))
        elif isinstance(step, Play | SetUp):
            player.tap(*cells_named(step.solution))
            player.press(_("Done") if step.solution else _("Pass"))
        if hasattr(step, "praise"):
            assert _(step.praise) in player.words and not player.clipped()
        if step is not lesson.steps[-1]:
            player.press(_("Next"))


@pytest.mark.parametrize(("size", "language", "part"), [(SMALL_PHONE, "pt_BR", BASICS), (TABLET, "en", ADVANCED)])
def test_the_lessons_follow_one_another_and_lead_to_a_game(play, size, language, part):
    player = play(size)
    set_language(language)
    player.open("lessons")
    player.press(_(part[0].title))
    for lesson in part:
        play_lesson(player, lesson)
        if lesson is not part[-1]:
            player.press(_("Next lesson"))
    assert player.context.store.settings.lessons_done == tuple(lesson.key for lesson in part)
    player.press(_("Play the computer"))
    player.wait_until(lambda: player.screen_name == "table")
    details = player.context.view.game.details
    assert (details.computer, details.level, details.at_table) == ("yellow", "easy", False)


def test_a_wrong_try_is_explained_and_can_be_mended(play):
    player = play(SMALL_PHONE)
    player.open("lesson", key="spend")
    player.tap((3, 2))
    player.press("Done")
    assert "Red spent only 4 points of the 5" in player.words
    assert player.board.scene.marks.faults == {(3, 2)}
    player.tap((0, 2))
    assert "already yours" in player.words
    player.stack.close_toast()
    player.press("Show me")
    player.press("Done")
    assert "That's it!" in player.words
