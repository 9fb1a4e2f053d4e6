"""A fight with scripted dice and choices, for tests of rules."""

from affray.encounters import from_text
from affray.engine.choices import Choices
from affray.engine.dice import Source
from affray.errors import IllegalMoveError
from affray.game_api.roster import enlist
from affray.game_api.seats import GM_EYES
from affray.game_api.sentences import sentence
from affray.game_api.syntax.format import write_move
from affray.game_api.syntax.parser import read_move


class Script(Source):
    def __init__(self, faces):
        self.left = list(faces)

    def faces(self, throw):
        wanted = f"{throw.count}d{throw.sides} for {throw.who.name}'s {throw.purpose}"
        assert len(self.left) >= throw.count, f"the script has no {wanted}"
        faces, self.left = self.left[: throw.count], self.left[throw.count :]
        assert all(1 <= face <= throw.sides for face in faces), f"{faces} cannot be {wanted}"
        return faces


class Answers(Choices):
    """Answers by purpose, such as {"defence": "dodge"}; a list gives several in turn. Other questions go unasked."""

    def __init__(self, answers):
        self.left = {purpose: [said] if isinstance(said, str) else list(said) for purpose, said in answers.items()}
        self.offered = {}

    def ask(self, who, purpose, options, suggested):
        assert suggested in options
        self.offered[purpose] = options
        answer = self.left[purpose].pop(0) if self.left.get(purpose) else suggested
        assert answer in options, f"{answer} is not among {list(options)}"
        return answer


class Bout:
    """`Bout(yaml, *faces)` starts the fight with those dice. Every step fails if a die or an answer is left over."""

    def __init__(self, yaml, *faces, answers=None):
        self.encounter = from_text(yaml, "test.yaml")
        self.game = self.encounter.game
        self.fight, _ = enlist(self.encounter)
        self.fight.log.on = True
        self.told = self._step(self.fight.start, faces, answers)

    def __getitem__(self, name):
        return next(fighter for fighter in self.fight.fighters if fighter.name == name)

    def play(self, line, *faces, answers=None, force=False):
        """Make a move, and return the GM's log of it."""
        if (refusal := self.refusal(line)) and not force:
            raise IllegalMoveError(refusal)
        verb, move = read_move(line, self.game.verbs_in(self.fight), self.fight)
        self.told = self._step(lambda: self.fight.apply(verb.as_played(move, self.fight)), faces, answers)
        return self.told

    def refusal(self, line):
        verb, move = read_move(line, self.game.verbs_in(self.fight), self.fight)
        return verb.refusal(move, self.fight)

    def suggestion(self):
        return write_move(self.fight.suggestion(self.fight.to_act), self.game.verbs_in(self.fight), self.fight)

    def _step(self, step, faces, answers):
        script, self.answers = Script(faces), Answers(answers or {})
        self.fight.dice.source, self.fight.choices = script, self.answers
        for fighter in self.fight.fighters:
            fighter.asked = answers is not None
        step()
        self.events = self.fight.log.take()
        told = "\n".join(filter(None, (sentence(event, self.game.wording, GM_EYES) for event in self.events)))
        assert not script.left, f"dice left over: {script.left}\n{told}"
        assert not any(self.answers.left.values()), f"answers left over: {self.answers.left}\n{told}"
        return told
