"""A review for the terminal: the totals, and each slip and mistake with its reason."""

from collections.abc import Iterator

from jantaku.review.game import Decision, Review
from jantaku.review.scale import Scale, is_flagged
from jantaku.review.words import Words, percent


def text_lines(review: Review, name: str, words: Words) -> Iterator[str]:
    yield words("review.of", name=name)
    yield " · ".join(f"{words(key)} {figure}" for key, figure in review.figures.items())
    yield about_losses(review.judge, review.scale, words)
    for deal in review.deals:
        if slips := [decision for decision in deal.decisions if is_flagged(decision.grade)]:
            yield f"\n{words.deal_name(deal.position)}"
            for decision in slips:
                yield from _slip(decision, review.seat, words)
    yield f"\n{words('review.biggest' if review.biggest else 'review.flawless')}"
    for one in review.biggest:
        where = f"{words.deal_name(review.deals[one.deal - 1].position)} · {words('review.turn', turn=one.turn)}"
        yield f"  {review.scale.format(-one.loss):>7}  {where} · {words(f'category.{one.category}')}"


def about_losses(judge: str, scale: Scale, words: Words) -> str:
    places = "/".join(f"{points:g}" for points in scale.objective or ()).replace("-", "−")
    key = "objective" if scale.objective else scale.unit
    return words(f"about-loss.{key}", judge=words.judge_name(judge), places=places)


def _slip(decision: Decision, seat: int, words: Words) -> Iterator[str]:
    melds = [f"[{meld}]" for meld in decision.seats[seat].melds]
    facts = [" ".join(filter(None, [decision.hand, decision.drawn, *melds]))]
    if decision.offered:
        facts.append(f"{words('review.offered')} {decision.offered}")
    facts.append(" ".join([words("term.dora"), *decision.dora]))
    yield f"  {words('review.turn', turn=decision.turn)}: {' · '.join(facts)}"

    is_percent = decision.scale.unit == "percent"
    verdict = [words(f"grade.{decision.grade}") + ("" if is_percent else f" {decision.scale.format(-decision.loss)}")]
    for key, action in (("coach.played", decision.played), ("coach.best", decision.best)):
        verdict.append(f"{words(key)}: {action}" + f" ({percent(decision.choice(action).share)})" * is_percent)
    yield f"    {' · '.join(verdict)} · {words(f'category.{decision.category}')}"
    yield f"    {words.plain(decision.reason)}"
    if second := decision.second:
        yield f"    {words('coach.second', judge=words.judge_name(second.judge), gap=second.gap)} {second.best}"
