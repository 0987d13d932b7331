from django import forms
from django.utils.translation import gettext_lazy as _


class FolderForm(forms.Form):
    folder = forms.CharField(
        label=_("Folder for automatic copies"),
        help_text=_(
            "Best on a USB stick, such as E:\\ or /Volumes/USB. Leave it empty for the data folder."
        ),
        max_length=1000,
        required=False,
    )


class RestoreForm(forms.Form):
    file = forms.FileField(label=_("A backup file"), required=False)
    copy = forms.ChoiceField(label=_("Or an automatic copy"), required=False)
    sure = forms.BooleanField(
        label=_("Replace every club and account here with those of the backup")
    )

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["file"]) == bool(self.cleaned_data["copy"]):
            raise forms.ValidationError(_("Choose a file or a copy, but not both."))
