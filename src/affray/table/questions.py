"""Dice and choices at the table. A missing answer stops the move, which runs again once it is given."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from affray.engine.choices import Choices
from affray.engine.dice import Roller, Source, Throw
from affray.engine.log import Log
from affray.errors import UnreadableMoveError
from affray.game_api.syntax.advice import ambiguous, option_word
from affray.game_api.syntax.names import matches
from affray.game_api.syntax.spellings import in_any_language, move_word, word_meant
from affray.i18n import DiceText, FighterName, Joined, Label, msg, plural
from affray.table.storage.rows import CHOICE, Answer, Settings

_CONSENT: dict[str, str] = {"yes": msg("Yes, I agree"), "no": msg("No")}
_AGREE = "agree to "


class UnansweredError(Exception):
    def __init__(self, question: Answer) -> None:
        self.question = question


class Answers:
    """The dice and choices for one run of a move. `used` lists those that it needed; the others are dropped."""

    def __init__(self, known: Iterable[Answer], settings: Settings, rolls: list[int]) -> None:
        self.known = {answer.key: answer for answer in known}
        self.settings = settings
        self.rolls = rolls  # faces supplied beforehand, which are used up first
        self.used: list[Answer] = []
        self._seen: Counter[tuple[str, str, str]] = Counter()

    def so_far(self) -> list[Answer]:
        """The answers to keep when the move stops at a question: those used, and those that it may still need."""
        used = {answer.key for answer in self.used}
        return self.used + [answer for key, answer in self.known.items() if key not in used]

    def demand(self, question: Answer) -> Answer:
        """Return the known answer to a question that only a person can answer, or stop the move to ask it."""
        if question.key not in self.known:
            raise UnansweredError(question)
        self.used.append(self.known[question.key])
        return self.used[-1]

    def blank(self, who: Roller, purpose: str, die: str) -> Answer:
        self._seen[who.name, purpose, die] += 1
        return Answer(who.name, purpose, die, self._seen[who.name, purpose, die], [], given=False)


class TableDice(Source):
    def __init__(self, answers: Answers, log: Log) -> None:
        self.answers, self.log = answers, log

    def _target(self, throw: Throw) -> int | None:
        """The number that the throw is rolled against: the sum of the logged terms, if it matches the throw's cuts."""
        total = sum(amount for _, amount in self.log.terms)
        judged_by = {throw.cuts[0], max(throw.cuts)} if throw.cuts else set()
        return total if self.log.terms and judged_by & {total, total - 1} else None

    def faces(self, throw: Throw) -> list[int]:
        answers = self.answers
        # Draw from the stream even if a person rolls, so that correcting one die does not change the others.
        seeded = throw.seeded()
        answer = replace(answers.blank(throw.who, throw.purpose, f"{throw.count}d{throw.sides}"), summed=throw.summed)
        known = answers.known.get(answer.key)
        if known is not None:
            answer = replace(answer, value=known.value or seeded, given=known.given)
        elif answers.rolls:
            supplied, answers.rolls[:] = answers.rolls[: throw.count], answers.rolls[throw.count :]
            answer = replace(answer, value=_checked(answer, supplied + seeded[len(supplied) :]), given=True)
        elif is_asked(answer, answers.settings):
            detail = "" if throw.reading is None else throw.reading.detail()
            raise UnansweredError(replace(answer, target=self._target(throw), detail=detail))
        else:
            answer = replace(answer, value=seeded)
        answers.used.append(answer)
        assert isinstance(answer.value, list)
        return list(answer.value)


class TableChoices(Choices):
    def __init__(self, answers: Answers) -> None:
        self.answers = answers

    def ask(self, who: Roller, purpose: str, options: dict[str, str], suggested: str) -> str:
        answer = replace(self.answers.blank(who, purpose, CHOICE), value=suggested, options=options)
        known = self.answers.known.get(answer.key)
        if known is not None and known.given and str(known.value) in options:
            answer = replace(answer, value=known.value, given=True)
        elif len(options) > 1 and is_asked(answer, self.answers.settings):
            raise UnansweredError(answer)
        self.answers.used.append(answer)
        return str(answer.value)


def is_asked(question: Answer, settings: Settings) -> bool:
    """Whether a person has to answer the question. Consent is always asked, whatever the settings."""
    if question.die != CHOICE:
        return question.who in settings.real
    return question.purpose.startswith(_AGREE) or (question.who in settings.asked and question.who not in settings.auto)


def consent_question(hero: str, verb: str) -> Answer:
    """The question that asks a hero to agree. It suggests no, so that nobody agrees by pressing Enter."""
    return Answer(hero, _AGREE + verb, CHOICE, 1, "no", given=False, options=_CONSENT)


def answered(question: Answer, text: str, by_gm: bool = True) -> Answer:
    """Parse a person's answer. Empty text takes the suggestion, or lets the app roll."""
    text, question = text.strip(), replace(question, by_gm=by_gm)
    if question.die == CHOICE:
        return replace(question, value=_option(question, text) if text else question.value, given=True)
    if not text or (not text[0].isdigit() and word_meant(text, ("roll", "app"))):
        return replace(question, value=[], given=False)
    if not re.fullmatch(r"\d{1,6}(?:[\s,+/]+\d{1,6}){0,99}", text):
        advice = msg("Type what the dice show, or `roll` to leave it to the app.")
        raise UnreadableMoveError(Joined([waiting_text(question), advice]))
    faces = [int(face) for face in re.findall(r"\d+", text)]
    sides = int(question.die.partition("d")[2])
    # A d100 shows 100 as 00, and a d10 shows 10 as 0.
    faces = [sides if face == 0 and sides in (10, 100) else face for face in faces]
    return replace(question, value=_checked(question, faces), given=True)


def purpose_label(purpose: str) -> str:
    """What a die or a choice is for, for display. Programs get the purpose's English key."""
    if purpose.startswith(_AGREE):
        return Label(msg("agree to {move}", move=move_word(purpose.removeprefix(_AGREE))))
    return Label(purpose)


def waiting_text(question: Answer) -> str:
    values = {"name": FighterName(question.who), "purpose": purpose_label(question.purpose)}
    if question.die == CHOICE:
        return msg("The move waits for a choice from {name} ({purpose}).", **values)
    return msg("The move waits for {dice} from {name} ({purpose}).", dice=DiceText(question.die), **values)


def answer_first(question: Answer, can_cancel: bool) -> str:
    advice = msg("Answer that first, or `cancel` it." if can_cancel else "Answer that first.")
    return Joined([waiting_text(question), advice])


def _option(question: Answer, text: str) -> str:
    words = list(question.options)
    found = matches(text, words)
    if not found and text in map(str, range(1, len(words) + 1)):
        return words[int(text) - 1]
    labels = question.options
    found = found or [word for word in words if matches(text, [labels[word]])] or in_any_language(text, words)
    found = found or [word for word in words if in_any_language(text, [labels[word]])]
    if len(found) == 1:
        return found[0]
    if found:
        raise ambiguous(text, [option_word(word) for word in found])
    advice = msg("Answer {options}, or cancel the move.", options=Joined(map(option_word, words), ", "))
    raise UnreadableMoveError(Joined([waiting_text(question), advice]))


def _checked(question: Answer, faces: list[int]) -> list[int]:
    count, sides = map(int, question.die.split("d"))
    one_by_one = len(faces) == count and all(1 <= face <= sides for face in faces)
    if one_by_one or (question.summed and len(faces) == 1 and count <= faces[0] <= count * sides):
        return faces
    values = {"dice": DiceText(question.die), "purpose": purpose_label(question.purpose), "sides": sides}
    values["faces"] = " ".join(map(str, faces))
    if question.summed and count > 1:
        raise UnreadableMoveError(
            msg(
                "{dice} for {purpose} cannot show {faces}: give {count} numbers from 1 to {sides}, "
                "or their total from {count} to {most}.",
                count=count,
                most=count * sides,
                **values,
            )
        )
    raise UnreadableMoveError(
        plural(
            "{dice} for {purpose} cannot show {faces}: give a number from 1 to {sides}.",
            "{dice} for {purpose} cannot show {faces}: give {count} numbers from 1 to {sides}.",
            count,
            **values,
        )
    )
