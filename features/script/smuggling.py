"""A program or an archive that a script carries inside itself, so that no download is seen on the wire."""

import re

PROGRAMS = "exe|msi|iso|img|vhdx?|hta|lnk|vbs|wsf|jse|scr|bat|cmd|ps1|dll|jar|apk|dmg|one|pdf\\.js"
_ARCHIVES = "zip|rar|7z|cab"
_SAVES = re.compile(
    r"""\.download\s*+=(?!=)|["']download["']\s*+,|\bdownload\s*+:|msSave\w{0,20}+\(|saveAs\("""
)
UNASKED_SAVES = (".click(", "dispatchEvent(", "msSave", "saveAs(")
_NAME = re.compile(rf"""\.(?<=[\w)"']\.)({PROGRAMS}|{_ARCHIVES})["']""", re.IGNORECASE)
# How Windows programs, shortcuts, installers and archives begin: in base64 (also backwards), hex and numbers.
_FILE_START = re.compile(
    r"""["',](?:TV[o-r]|UEsDB|UmFyI|N3q8r|0M8R4|TAAAAAEU|TVNDRg|(?i:4d5a|504b0304))[A-Za-z0-9+/]{12}"""
    r"""|(?:BDsEU|AAQqVT)["']"""
    r"""|\[\s*+(?:77, ?90|80, ?75, ?3, ?4|(?i:0x4d, ?0x5a|0x50, ?0x4b, ?0x0?3))"""
    r"(?:,\s*+\w{1,4}+){12}"
)
_ENCODED = re.compile(r"""["',](?!iVBOR|R0lGOD|/9j/|PHN2Z|UklGR|d09G|AGFzb|eyJ)[A-Za-z0-9+/]{200}""")
_DECODED_IN_PLACE = re.compile(r"""Blob\(\[\s*+(?:window\.)?atob\(["'](?!iVBOR)[\w+/]{16}""")
_SEAM = re.compile(r"""["'],\s*+["'](?=[A-Za-z0-9+/]{32})""")
_PAYLOAD = re.compile(r"""["',\[](?:[A-Za-z0-9+/]{250,}+|(?:\s*+(?:0x\w\w|\d{1,3}),){80,}+)""")
_KEPT = 250
_REACH = 1500


def smuggled_ending(text: str) -> str | None:
    """The ending of the file's name. Libraries that export files are given the name, and build the bytes."""
    if not _NAME.search(text):
        return None
    # With payloads cut short, distances are those in the code.
    short = _PAYLOAD.sub(lambda payload: payload[0][:_KEPT], _SEAM.sub("", text))
    reached = 0
    for save in _SAVES.finditer(short):
        if save.start() >= reached:
            reached = save.start() + _REACH
            beside = short[max(save.start() - _REACH, 0) : reached + _REACH]
            name = _NAME.search(beside)
            if name and _holds_file(beside):
                return name[1].lower()
    return None


def _holds_file(text: str) -> bool:
    # A script, or a file under a cipher, has no known beginning.
    is_encoded = "atob(" in text and (_ENCODED.search(text) or _DECODED_IN_PLACE.search(text))
    return bool(is_encoded or _FILE_START.search(text))
