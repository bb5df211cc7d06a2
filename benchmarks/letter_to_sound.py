"""Letter-to-sound error on a seeded sample of CMUdict's rarest words, which are mostly surnames."""

import random

import jiwer

from v2t_models.language.english import word_frequencies
from v2t_models.language.letter_to_sound import sounded_out
from v2t_models.language.lexicon import looked_up
from v2t_models.language.phones import visemes_of

WORDS = 2000


def sample() -> list[str]:
    """Words that the general English model lacks. CMUdict does not mark names."""
    frequencies = word_frequencies()
    least = min(frequencies.values())
    rare = sorted(word for word, frequency in frequencies.items() if frequency == least and word.isalpha())
    return random.Random(0).sample(rare, WORDS)


def report() -> None:
    """Each guess is scored against the nearest of the dictionary's variants."""
    for name, units in (("phone", tuple), ("viseme", visemes_of)):
        guesses, truths = [], []
        for word in sample():
            guessed = " ".join(units(sounded_out(word)))
            variants = [" ".join(units(phones)) for phones in looked_up(word)]
            guesses.append(guessed)
            truths.append(min(variants, key=lambda variant: jiwer.wer(variant, guessed)))
        right = sum(map(str.__eq__, truths, guesses)) / WORDS
        print(f"{name} error {jiwer.wer(truths, guesses):.1%}, words wholly right {right:.1%}")


if __name__ == "__main__":
    report()
