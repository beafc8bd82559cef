"""Fonts that keep signs where other fonts keep letters and digits."""

import re
from string import ascii_lowercase, ascii_uppercase

from geotutor.importing.items import GAP

CIRCLED = "①②③④⑤⑥⑦⑧⑨⑩"


def _signs(codes: str, signs: str) -> dict[str, str]:
    return dict(zip(codes, signs, strict=True))


def _circled(*starts: int) -> dict[str, str]:
    return {chr(start + place): sign for start in starts for place, sign in enumerate(CIRCLED)}


SYMBOL = (
    {sign: sign for sign in " !#%&()+,./0123456789:;<=>?[]_{|}*-"}
    | _signs(ascii_lowercase, "αβχδεφγηιϕκλμνοπθρστυϖωξψζ")
    | _signs(ascii_uppercase, "ΑΒΧ△ΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ")
    | _signs("@\\^~\xa2\xa3\xa4\xa5\xae\xb0\xb1\xb2\xb3\xb4\xb7\xb8\xb9\xba\xbb\xbc", "≅∴⊥∼′≤/∞→°±″≥×•÷≠≡≈…")
    | _signs("\xce\xd0\xd6\xd7\xde", "∈∠√·⇒")
)
# Each font's signs, and what stands for any other: Wingdings' other characters are only ornaments.
FONTS: dict[str, tuple[dict[str, str], str]] = {
    "symbol": (SYMBOL, GAP),
    "wingdings": (_signs("lmnopqr\xa1\xa7\xa8\xd8\xe0\xe8", "●○■□□□□○▪□➢→→") | _circled(0x81, 0x8C), " "),
    "wingdings2": (_signs("\xa3\xcd\xce", "□××") | _circled(0x6A, 0x75), " "),
    "wingdings3": (_signs(" pqrs", " ▲▼△▽"), GAP),
    "webdings": ({}, " "),
    "mtextra": (_signs(" VYWeogLQP", " △▱□⊙°·…∵∥"), GAP),
}


def family_of(font: str) -> str | None:
    """The key in `FONTS` of a font as Word or a PDF names it, such as "ABCDEF+Wingdings-Regular"."""
    name = re.sub(r"^[a-z]{6}\+|[\s,_-]|(?:regular|bold|italic|mt)+$", "", font.lower())
    return name if name in FONTS else None


def in_font(text: str, font: str) -> str:
    """What the text looks like in this font."""
    if not (family := family_of(font)):
        return named_signs(text)
    return re.sub("[ -~\xa1-\xff\ue000-\uf8ff]", lambda found: _sign(found[0], family), text)


def named_signs(text: str, font: str = "") -> str:
    """With signs for its private characters, by which programs refer to a symbol font's, whatever they mean there."""
    family = family_of(font) or "symbol"
    return re.sub("[\ue000-\uf8ff]", lambda found: _sign(found[0], family), text)


def _sign(character: str, family: str) -> str:
    signs, other = FONTS[family]
    code = ord(character)
    return signs.get(chr(code - 0xF000 if 0xF000 <= code <= 0xF0FF else code), other)
