import os
import shutil
import sys
from pathlib import Path

import pytest

from vision.pictures.video import Video

CLIP = Path(__file__).parents[1] / "videos/upright-phone.mp4"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such name")
def test_a_video_opens_under_a_name_that_is_not_utf_8(tmp_path):
    copy = Path(shutil.copy(CLIP, tmp_path / os.fsdecode(b"a\xff.mp4")))
    assert len(list(Video(copy))) == len(list(Video(CLIP))) > 0
