"""Reading a file of problems: JSON lines with `text`, or plain text with a problem to each line or paragraph."""

import re
from pathlib import Path

from charset_normalizer import from_bytes

from data.rows import DataError, json_lines
from solver.reading.question import QUESTION

MAX_BYTES = 10_000_000
MAX_PROBLEMS = 20_000
ENCODINGS = ["utf_8", "utf_16", "gb18030", "big5", "cp1252"]  # what people who write English or Chinese save
NUMBERED = re.compile(r"^(?=[ \t]*(?:Q\.? ?)?\d{1,3}[.)、．](?!\d))", re.M)


def read_problems(path: Path) -> list[str]:
    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise DataError(f"{path} is over the limit of 10 MB")
    decoded = from_bytes(content, cp_isolation=ENCODINGS).best()
    if decoded is None or "\0" in str(decoded):
        raise DataError(f"{path} is not a text file")
    text = "\n".join(re.split(r"\r\n?|\n", str(decoded))).strip("\ufeff\x1a \n")
    if path.suffix.lower() == ".jsonl" or text.startswith("{"):
        problems = [record["text"] for _, record in json_lines(text, path)]
    else:
        problems = split_problems(text)
    if len(problems) > MAX_PROBLEMS:
        raise DataError(f"{path} has more than the limit of {MAX_PROBLEMS:,} problems")
    if not problems:
        raise DataError(f"{path} has no problems in it")
    return problems


def split_problems(text: str) -> list[str]:
    """Numbers part the problems if there are any; else each line is one, unless its paragraph reads as one problem.

    >>> split_problems("A square has side 3 cm.\\nFind its area.\\n\\nWhat is 2 + 2?\\nWhat is 3 + 3?")
    ['A square has side 3 cm. Find its area.', 'What is 2 + 2?', 'What is 3 + 3?']
    """
    if len(NUMBERED.findall(text)) > 1:
        return [" ".join(part.split()) for part in NUMBERED.split(text) if part.strip()]
    problems: list[str] = []
    for paragraph in re.split(r"\n\s*\n", text):
        lines = [line.strip() for line in paragraph.split("\n") if line.strip()]
        is_list = sum(bool(QUESTION.search(line) and re.search(r"\d", line)) for line in lines) > 1
        problems += lines if is_list else [" ".join(lines)] * bool(lines)
    return problems
