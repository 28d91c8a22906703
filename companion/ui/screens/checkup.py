"""The doctor's check-up, with its report to copy or save."""

from companion.camera.sources import is_live
from companion.doctor.checkup import Checkup
from companion.doctor.findings import Finding, Health
from companion.language import _, sentence
from companion.ui.context import Context, post
from companion.ui.kit import theme
from companion.ui.kit.buttons import ListRow, TapButton
from companion.ui.kit.layout import Column, Tiles
from companion.ui.kit.pictures import Icon
from companion.ui.kit.text import heading
from companion.ui.screen import Page

SIGNS = {
    Health.GOOD: ("check", theme.GOOD),
    Health.LIMITED: ("minus", theme.UNSURE),
    Health.BROKEN: ("cross", theme.FOUL),
}


class CheckupScreen(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context, _("Check-up"))
        self._verdict, self._findings = heading(_("Checking…")), Column()
        self._copy, self._save = TapButton(_("Copy the report"), None, "main"), TapButton(_("Save the report"))
        self.body.show(self._verdict, self._findings)
        self.footer.show(Tiles(self._save, self._copy))
        source = context.camera.source
        is_there = not isinstance(source, int) or source in dict(context.device.cameras())
        self._checkup = Checkup(context.device, self._add, post, source if is_there and is_live(source) else None)

    def _add(self, finding: Finding) -> None:
        self._findings.add_widget(ListRow(finding.title, sentence(finding.detail), None, Icon(*SIGNS[finding.health])))
        if not self._checkup.is_done:
            return
        healths = {each.health for each in self._checkup.findings}
        if Health.BROKEN in healths:
            self._verdict.text = _("Something does not work")
        else:
            self._verdict.text = _("It works, with limits") if Health.LIMITED in healths else _("Everything works")
        self._copy.action, self._save.action = self._copy_report, self._save_report

    def _copy_report(self) -> None:
        from kivy.core.clipboard import Clipboard

        Clipboard.copy(self._checkup.report())
        self.context.toast(_("The report was copied."))

    def _save_report(self) -> None:
        self.context.export("check-up", ".txt", self._checkup.report().encode())
