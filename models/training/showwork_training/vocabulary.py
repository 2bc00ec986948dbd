"""Cuts a pretrained vocabulary, SentencePiece or WordPiece, down to what Chinese and English problems need."""

import json
import string
from collections.abc import Iterable, Sequence

from tokenizers import AddedToken, Tokenizer, models, normalizers, pre_tokenizers, processors

from .corpus import QUANTITY_MARK

# Private-use characters, which the reader removes, so that no typed text can spell a special token.
START, END, UNKNOWN = "\ue000", "\ue001", "\ue002"
SPECIAL = {START: "<s>", END: "</s>", UNKNOWN: "<unk>", QUANTITY_MARK: "<mask>"}
COMMON_ENGLISH, COMMON_CHINESE = 7000, 3000
WORD_PIECE_SPECIAL = ("[CLS]", "[SEP]", "[UNK]", "[MASK]")
# As many as let two networks fit a bundle of 70 MB.
WORD_PIECES = 18000
SIGNS = "°×÷π≈€£¥"
SPACE = "\u2581"


def with_marks(tokenizer: Tokenizer) -> Tokenizer:
    tokenizer.post_processor = processors.TemplateProcessing(f"{START} $A {END}", special_tokens=[(START, 0), (END, 1)])
    tokenizer.add_tokens([AddedToken(QUANTITY_MARK, lstrip=True, normalized=False)])
    return tokenizer


def assemble(pieces: Sequence[tuple[str, float]]) -> Tokenizer:
    """A tokenizer over `pieces`, whose ids follow those of the special tokens."""
    tokenizer = Tokenizer(models.Unigram([(token, 0.0) for token in SPECIAL] + list(pieces), 2, False))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace(SPACE, prepend_scheme="first")
    return with_marks(tokenizer)


def assemble_word_pieces(pieces: Sequence[str]) -> Tokenizer:
    ids = {piece: index for index, piece in enumerate([*SPECIAL, *pieces])}
    tokenizer = Tokenizer(models.WordPiece(ids, unk_token=UNKNOWN))
    tokenizer.normalizer = normalizers.BertNormalizer()
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    return with_marks(tokenizer)


def by_character(texts: Iterable[str]) -> Tokenizer:
    characters = {character for text in texts for character in text} - {" ", *SPECIAL} | {SPACE}
    return assemble([(character, -1.0) for character in sorted(characters)])


def is_simplified(piece: str) -> bool:
    return all("\u4e00" <= character <= "\u9fff" and character.encode("gb2312", "ignore") for character in piece)


def prune(pretrained_json: str, texts: Sequence[str]) -> tuple[Tokenizer, list[int]]:
    """The pruned tokenizer, and for each of its ids the row of the pretrained embedding table."""
    vocabulary = json.loads(pretrained_json)["model"]["vocab"]
    return (prune_word_pieces if isinstance(vocabulary, dict) else prune_sentence_pieces)(vocabulary, texts)


def prune_word_pieces(rows: dict[str, int], texts: Sequence[str]) -> tuple[Tokenizer, list[int]]:
    """Keeps the corpus's pieces and every letter and sign, and then the commonest, which have the lowest rows."""
    pieces = [piece for piece in sorted(rows, key=rows.__getitem__) if not (len(piece) > 2 and piece[0] == "[")]
    keep = {token for encoding in assemble_word_pieces(pieces).encode_batch(list(texts)) for token in encoding.tokens}
    keep |= {piece for piece in pieces if piece.removeprefix("##") in {*string.printable, *SIGNS}}
    common = [piece for piece in pieces if piece not in keep and set(piece) <= {*string.ascii_lowercase, "#"}]
    keep |= set(common[: max(0, WORD_PIECES - len(keep))])
    kept = [piece for piece in pieces if piece in keep]
    return assemble_word_pieces(kept), [rows[piece] for piece in (*WORD_PIECE_SPECIAL, *kept)]


def prune_sentence_pieces(vocabulary: list[tuple[str, float]], texts: Sequence[str]) -> tuple[Tokenizer, list[int]]:
    rows = {piece: row for row, (piece, _) in enumerate(vocabulary)}
    pieces = [(piece, score) for piece, score in vocabulary if piece not in {*SPECIAL, *SPECIAL.values(), "<pad>"}]
    keep = {token for encoding in assemble(pieces).encode_batch(list(texts)) for token in encoding.tokens}

    likeliest = [piece for piece, _ in sorted(pieces, key=lambda entry: -entry[1])]
    english = [p for p in likeliest if set(p.removeprefix(SPACE)) <= set(string.ascii_lowercase)]
    chinese = [p for p in likeliest if is_simplified(p)]
    keep |= {*english[:COMMON_ENGLISH], *[p for p in chinese if len(p) > 1][:COMMON_CHINESE]}
    keep |= {*string.printable, *SIGNS, *(p for p in chinese if len(p) == 1)}
    kept = [(piece, score) for piece, score in pieces if piece in keep]
    return assemble(kept), [rows[piece] for piece in (*SPECIAL.values(), *(piece for piece, _ in kept))]
