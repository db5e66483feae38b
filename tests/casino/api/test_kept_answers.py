import zlib

import pytest

from casino.api import kept_answers


@pytest.mark.parametrize("size", [0, 1, 128, 129, 70_000])
def test_an_answer_of_any_size_unpacks_and_passes_for_no_encrypted_one(size):
    answer = (b"\xff[1," * size)[:size]
    packed = kept_answers.pack(answer)
    assert kept_answers.opened(None, packed) == answer
    reader = zlib.decompressobj(wbits=-zlib.MAX_WBITS, zdict=kept_answers._COMMON_TEXT)
    assert (reader.decompress(packed), reader.eof) == (answer, True)
