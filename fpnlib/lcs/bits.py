"""The few helpers that touch packed bits. Take them on trust: the tests hold them to plain code."""

import numpy as np
from numpy.typing import NDArray

from fpnlib._compiled import step
from fpnlib._types import Mask
from fpnlib.lcs.state import Population, Words

WILD = 2  # the symbols of a condition are 0, 1 and this, written #
Symbols = NDArray[np.uint8]

ONE = np.uint64(1)


def packed(bits: Mask | Symbols) -> Words:
    """Return rows of bits as rows of words."""
    rows, length = bits.shape
    padded = np.zeros((rows, -(-length // 64) * 64), np.uint8)
    padded[:, :length] = bits
    return np.packbits(padded, bitorder="little").view("<u8").astype(np.uint64).reshape(rows, -1)


def unpacked(words: Words, length: int) -> Symbols:
    return np.unpackbits(words.astype("<u8", "C").view(np.uint8), 1, length, bitorder="little")


@step
def mark_matches(rules: Population, message: Words, matched: Mask) -> None:
    """Set `matched[i]` to whether rule i agrees with the message wherever it has no #."""
    matched[:] = True
    for word in range(len(message)):
        specified, wanted, bits = rules.specified[word], rules.wanted[word], message[word]
        for i in range(len(matched)):
            matched[i] &= bits & specified[i] == wanted[i]


@step
def read_bit(message: Words, place: int) -> int:
    return int(message[place // 64] >> np.uint64(place % 64) & ONE)


@step
def read_symbol(rules: Population, i: int, place: int) -> int:
    word, bit = place // 64, ONE << np.uint64(place % 64)
    return int(rules.wanted[word, i] & bit != 0) if rules.specified[word, i] & bit else WILD


@step
def write_symbol(rules: Population, i: int, place: int, symbol: int) -> None:
    word, bit = place // 64, ONE << np.uint64(place % 64)
    rules.specified[word, i] = rules.specified[word, i] & ~bit | bit * np.uint64(symbol != WILD)
    rules.wanted[word, i] = rules.wanted[word, i] & ~bit | bit * np.uint64(symbol == 1)


@step
def uniform(key: np.uint64, i: int) -> float:
    """Return draw i, in [0, 1), of the SplitMix64 stream that `key` starts.

    Unlike a generator's, these draws do not wait for one another, so many are made at once.
    """
    z = key + np.uint64(i) * np.uint64(0x9E3779B97F4A7C15)
    z = (z ^ z >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ z >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return float(np.int32(z >> np.uint64(33))) / 2.0**31
