"""What a guide says when it is finished."""

from geotutor.guide.choices import NAMED
from geotutor.marking.several_answers import part_names
from kg.tables import Words
from solver.explaining.final_answers import final_answers
from solver.explaining.steps import comparison
from solver.trees.execution import Execution

FINISHED = Words("You finished! The answer is {answer}.", "做完了！答案是 {answer}。")
ALL_FINISHED = Words("You finished! {answer}.", "做完了！{answer}。")
COMPARED = Words("You finished! The amounts are {answer}.", "做完了！两个量分别是 {answer}。")
OFF = Words(
    "Your final value is off because of an earlier step. {steps} The right answer is {answer}.",
    "因为前面有一步算错了，最后的结果不对。{steps}正确答案是 {answer}。",
)
SHOULD_BE = Words("It should be: {line}.", "应该是：{line}。")
MAY_BE_MISREAD = Words(
    "That holds only if I read the problem rightly, and I'm not sure that I did. Ask your teacher.",
    "不过我不确定题意理解得对不对，这个答案不一定正确。请问问老师。",
)


def summary_of(execution: Execution, slipped: list[str] | None, is_sure: bool) -> str:
    """`slipped` has the true line of each step that went wrong, and is None if the final answer was right."""
    language, finals, verdict = execution.problem.language, final_answers(execution), comparison(execution)
    if len(finals) == 1 or verdict:
        answer = Words(" and ", " 和 ").say(language).join(final.line for final in finals)
    else:
        names = part_names(execution)
        named = (NAMED.say(language, name=names[final.places[0]], formula=final.text) for final in finals)
        answer = Words("; ", "；").say(language).join(named)
    if slipped is None:
        text = (COMPARED if verdict else ALL_FINISHED if len(finals) > 1 else FINISHED).say(language, answer=answer)
    else:
        text = OFF.say(language, steps=" ".join(SHOULD_BE.say(language, line=line) for line in slipped), answer=answer)
    return " ".join(filter(None, [text, verdict, "" if is_sure else MAY_BE_MISREAD.say(language)]))
