"""Each named mistake in a few words, for a teacher. What a student is told is in `geotutor/marking/`."""

from kg.tables import Language, Words

MISTAKES = {
    "unconverted_units": Words("mixed units left unconverted", "单位没有统一"),
    "linear_conversion": Words("converted an area or volume like a length", "面积、体积单位按长度的进率换算"),
    "radius_diameter_swap": Words("radius and diameter mixed up", "半径和直径混淆"),
    "area_perimeter_swap": Words("area and perimeter mixed up", "面积和周长混淆"),
    "missing_half": Words("forgot to halve", "忘了除以 2"),
    "missing_third": Words("forgot to take a third", "忘了乘三分之一"),
    "missing_pi": Words("left out π", "漏掉了 π"),
    "rounding_direction": Words("rounded a whole number the wrong way", "进一法和去尾法用反"),
    "not_whole": Words("left a part where a whole number is needed", "该取整数而没有取"),
    "stopped_early": Words("stopped at a step on the way", "只算到中间一步"),
    "slant_height_swap": Words("height and sloping side mixed up", "高和斜边混淆"),
    "missing_faces": Words("missed some faces", "漏算了一些面"),
    "extra_faces": Words("counted a face too many", "多算了底面"),
    "half_perimeter": Words("went only halfway round", "周长只算了一半"),
    "volume_surface_swap": Words("volume and surface mixed up", "体积和表面积混淆"),
    "linear_scaling": Words("scaled an area or volume like a length", "面积、体积按长度的倍数变化"),
    "missing_root": Words("forgot the square root", "忘了开平方"),
    "pythagoras_misused": Words("misused Pythagoras", "勾股定理用错"),
    "power_as_product": Words("multiplied by the power", "把乘方当成乘法"),
    "missing_power": Words("forgot to square or cube", "漏掉了平方或立方"),
    "angle_total": Words("used the wrong angle total", "角的总和用错"),
    "conversion_direction": Words("converted the wrong way", "单位换算方向反了"),
    "reversed_division": Words("divided the wrong way round", "被除数和除数写反"),
    "wrong_operation": Words("used another operation", "运算用错"),
    "unit_dimension": Words("right number, wrong kind of unit", "数对了，单位种类不对"),
    "unit_scale": Words("right number, wrong size of unit", "数对了，单位大小不对"),
    "rounding_slip": Words("cut the digits off without rounding", "没有四舍五入"),
    "rough_rounding": Words("rounded too much", "近似值太粗略"),
}
UNNAMED = Words("no known misconception", "不属于已知的常见错误")


def mistake_name(mistake: str | None, language: Language) -> str:
    return MISTAKES.get(mistake or "", UNNAMED).say(language)
