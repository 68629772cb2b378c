"""A command that is put on the clipboard, for the visitor to run in the belief that it proves something."""

import re

_COPIES = re.compile(
    r"""writeText\(|execCommand\(\s*+["']copy|clipboardData\.setData\(|ClipboardItem\(""", re.I
)
COPY_WORDS = ("writeText", "execCommand", "clipboardData", "ClipboardItem")
# A string that begins with the command. An article on the subject has it in the middle of one.
_COMMAND = re.compile(
    r"""(?:["']|^) {0,8}+(?:[a-z]:[\w\\.]{0,60}\\)?"""
    r"(?:(?:powershell|pwsh|mshta|cmd|conhost|msiexec|certutil|bitsadmin|rundll32|regsvr32)(?:\.exe)? "
    r"|(?:iex|irm|iwr) ?[ (]|(?:/bin/)?(?:ba|z)?sh -c |(?:curl|wget|echo) (?=[^\n|]{0,400}+\|))[^\n]{0,400}",
    re.MULTILINE,
)
_FETCHES = re.compile(r"http|\\\\|\biex\b| -e(?:c|nc\w*+)? |\| *+(?:ba|z)?sh\b| -w\w*+ +(?:h|1)")
_STEALTH = re.compile(r" [-/]w\w*+ ++(?:h|1\b|min)| -e(?:c|nc\w*+)? [a-z0-9+/]{16}|mshta\S*+ ++\W*+http")
_PRETEXT = re.compile(
    r"not a (?:ro)?bot|captcha|(?:are|am|'m|'re) (?:a )?human|human.?(?:verif|check)|verify.?human"
    r"|verif[a-z]{0,9}.(?:id|hash)\b|\bray.?id\b|kein roboter|pas un robot|soy un robot|sou um rob|не робот"
    r"|win(?:dows)?(?: key)? ?\+ ?r\b.{0,80}ctrl ?\+ ?v"
)
_REACH = 600


def copies_command(text: str, code: str) -> bool:
    """Install guides copy commands too, so this one must come with a pretext, or run out of sight."""
    if not any(word in code for word in COPY_WORDS) or not _COPIES.search(code):
        return False
    lower = text.lower()
    for command in _COMMAND.finditer(lower):
        if _FETCHES.search(command[0]):
            beside = lower[max(command.start() - _REACH, 0) : command.end() + _REACH]
            if _PRETEXT.search(beside) or (_STEALTH.search(command[0]) and _COPIES.search(beside)):
                return True
    return False
