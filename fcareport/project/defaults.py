"""The fcareport.yaml files that bear on a folder: its own, and that of every folder above it."""

from dataclasses import replace
from pathlib import Path

from fcareport.project.paths import label_of
from fcareport.settings.context import Settings
from fcareport.settings.files import read_site_settings
from fcareport.settings.site import SiteSettings
from fcareport.support.messages import InputError

SITE_SETTINGS = ("fcareport.yaml", "fcareport.yml")


def site_files(folder: Path) -> list[Path]:
    """Return the fcareport.yaml files in force, from the outermost to the folder's own."""
    places = [*reversed(folder.parents), folder]
    return [place / name for place in places for name in SITE_SETTINGS if (place / name).is_file()]


class SiteFiles:
    """Reads each fcareport.yaml once. Raises `InputError` for a bad one, since it may keep columns private."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.read: dict[Path, SiteSettings] = {}
        self.warnings: list[str] = []
        self._defaults: dict[Path, Settings] = {}

    def site(self) -> SiteSettings:
        """Return the site's settings from the nearest file, with the defaults of all."""
        defaults, nearest = self.defaults(self.root), self.nearest()
        return replace(self.read[nearest] if nearest else SiteSettings(), defaults=defaults)

    def nearest(self) -> Path | None:
        """Return the file that describes the site: that of the source folder, or else the nearest above it."""
        return next(reversed(site_files(self.root)), None)

    def defaults(self, folder: Path) -> Settings:
        """Return the defaults for the files in a folder. An inner folder overrides those around it."""
        if folder not in self._defaults:
            settings = Settings()
            for path in site_files(folder):
                for key, value in self._read(path).defaults.given.items():
                    settings = settings.with_key(key, value)
            self._defaults[folder] = settings.as_defaults()
        return self._defaults[folder]

    def _read(self, path: Path) -> SiteSettings:
        if path not in self.read:
            label = label_of(path, self.root)
            if twin := next((other for other in self.read if other.parent == path.parent), None):
                raise InputError(f"{twin.name} stands beside it. Merge the two.", file=label)
            try:
                self.read[path], warnings = read_site_settings(path)
            except InputError as error:
                raise InputError(error.cause, error.where, label) from None
            self.warnings += [label + warning.removeprefix(path.name) for warning in warnings]
        return self.read[path]
