"""The limits on all that is stored, and the tidying of what people type."""

import re
import unicodedata
from dataclasses import dataclass

from geotutor.practice.grades import GRADES
from kg.tables import Words
from solver.errors import MAX_CHARACTERS, InputError

UNSTORABLE = re.compile("[\0\ud800-\udfff]")  # PostgreSQL refuses NUL, and UTF-8 has no lone surrogates

TOO_LONG = Words("can have at most {most} characters.", "最多只能有 {most} 个字符。")
TOO_SHORT = Words("needs at least {least} characters.", "至少要有 {least} 个字符。")
EMPTY = Words("can't be empty.", "不能为空。")
ODD_CHARACTER = Words("has a character that can't be saved.", "里有不能保存的字符。")
BAD_PIN = Words("Your PIN must be 4 to 8 digits, with no letters.", "PIN 码要用 4 到 8 位数字，不能有字母。")
BAD_GRADE = Words("The grade must be from {first} to {last}.", "年级必须在 {first} 到 {last} 之间。")


@dataclass(frozen=True)
class Limit:
    what: Words
    most: int
    least: int = 0

    def check(self, text: str) -> str:
        if len(text) > self.most:
            raise self._error(TOO_LONG)
        if len(text) < self.least:
            raise self._error(EMPTY if self.least == 1 else TOO_SHORT)
        if UNSTORABLE.search(text):
            raise self._error(ODD_CHARACTER)
        return text

    def line(self, text: str) -> str:
        """A name as it is shown: on one line, with single spaces and nothing invisible."""
        words = ("".join(filter(str.isprintable, word)) for word in self.check(text.strip()).split())
        return self.check(" ".join(filter(None, words)))

    def _error(self, fault: Words) -> InputError:
        words = Words(f"{self.what.en} {fault.en}", self.what.zh + fault.zh)
        return InputError("limit", words, least=self.least, most=self.most)


NAME = Limit(Words("The name", "名字"), 40, least=1)
PASSWORD = Limit(Words("The password", "密码"), 200, least=8)
CREDENTIAL = Limit(Words("What you typed", "输入的内容"), 200)  # any box of a sign-in form
CLASS_NAME = Limit(Words("The class's name", "班级名称"), 60, least=1)
SET_NAME = Limit(Words("The set's name", "题组名称"), 80, least=1)
TOKEN_LABEL = Limit(Words("The token's label", "令牌名称"), 60, least=1)
PROBLEM = Limit(Words("The problem", "题目"), MAX_CHARACTERS)
TREE = Limit(Words("The tree", "运算树"), 10_000)
ANSWER = Limit(Words("Your answer", "你的答案"), 2000)
KEY = Limit(Words("The answer in the key", "参考答案"), 2000)
FEEDBACK = Limit(Words("The feedback", "反馈"), 10_000)
NOTE = Limit(Words("The note", "留言"), 500)
TAG = Limit(Words("A label", "标签"), 200)  # the program's own: skills, kinds, verdicts and mistakes


def fold(text: str) -> str:
    """What is left when case, spaces and the width of characters don't matter.

    >>> fold(" Ｍei  Ｌin"), fold("小　明")
    ('meilin', '小明')
    """
    plain = unicodedata.normalize("NFKC", CREDENTIAL.check(text)).casefold()
    return "".join(filter(str.isprintable, "".join(plain.split())))


def fold_code(code: str) -> str:
    """A class code or a setup code as it was issued.

    >>> fold_code("ａｂ3d－ef 7h")
    'AB3DEF7H'
    """
    return fold(code).replace("-", "").upper()


def checked_pin(pin: str) -> str:
    if not re.fullmatch("[0-9]{4,8}", digits := fold(pin)):
        raise InputError("pin", BAD_PIN)
    return digits


def checked_grade(grade: int) -> int:
    if grade not in GRADES:
        raise InputError("grade", BAD_GRADE, first=GRADES[0], last=GRADES[-1])
    return grade
