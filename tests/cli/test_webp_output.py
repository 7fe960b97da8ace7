"""`render` writes WebP: an animation, a still picture, or a file for each frame."""

import numpy as np
import pytest
from conftest import sprite
from PIL import Image


def sliding(desk, seconds=0.5, **keys):
    """Makes a translucent sprite that moves by a pixel in each sixtieth of a second."""
    move = {"type": "MoveBy", "duration": seconds, "position": [seconds * 60, 0]}
    return desk.scene(sprite(opacity=128, actions=[move]), **keys)


def frames_of(file):
    """Gives the milliseconds and the pixels of each frame."""
    frames = []
    with Image.open(file) as image:
        for index in range(image.n_frames):
            image.seek(index)
            pixels = np.array(image.convert("RGBA"))[::-1]
            frames.append((image.info.get("duration"), pixels))
    return frames


@pytest.mark.parametrize("background", ["#000", "#00000000"])
def test_an_animation_has_the_exact_frames_and_their_times(desk, background):
    scene, flags = sliding(desk), ["--background", background]
    told = desk.run("render", scene, "--frames", "6:14:2", "-o", "a.WEBP", *flags).stdout
    assert told.startswith("a.WEBP: 4 frames of 64 x 64")
    frames = frames_of(desk / "a.WEBP")
    assert [milliseconds for milliseconds, _ in frames] == [33, 34, 33, 33]
    for (_, pixels), number in zip(frames, range(6, 14, 2), strict=True):
        assert np.array_equal(pixels, desk.picture(scene, "--frame", number, *flags))
    assert Image.open(desk / "a.WEBP").info["loop"] == 0


def test_frames_that_are_the_same_keep_their_time(desk):
    desk.run("render", sliding(desk, 0.1), "--frames", "0:120", "-o", "a.webp")
    times = [milliseconds for milliseconds, _ in frames_of(desk / "a.webp")]
    assert len(times) < 10 and sum(times) == 2000


def test_no_frame_is_so_short_that_a_browser_would_slow_it_down(desk):
    desk.run("render", sliding(desk, 1, fps=240), "--frames", "0:120", "-o", "a.webp")
    times = [milliseconds for milliseconds, _ in frames_of(desk / "a.webp")]
    assert min(times) > 10 and sum(times) == 500


def test_one_frame_and_each_frame_of_a_pattern_are_still_pictures(desk):
    scene = sliding(desk)
    desk.run("render", scene, "--frame", 5, "-o", "one.webp")
    desk.run("render", scene, "--frames", "4:6", "-o", "f%d.webp")
    for name, number in (("one", 5), ("f4", 4), ("f5", 5)):
        file = (desk / f"{name}.webp").read_bytes()
        assert file[8:12] == b"WEBP" and b"ANIM" not in file
        ((_, pixels),) = frames_of(desk / f"{name}.webp")
        assert np.array_equal(pixels, desk.picture(scene, "--frame", number))


@pytest.mark.parametrize(
    "keys, words", [({"size": [16384, 2]}, "at most 16383 pixels"), ({"fps": 0.001}, "at most 16777 seconds")]
)
def test_what_the_format_cannot_hold_is_refused_and_the_older_file_stays(desk, keys, words):
    desk.write("a.webp", "older")
    assert words in desk.run("render", sliding(desk, **keys), "--frames", "0:20", "-o", "a.webp", code=2).stderr
    assert (desk / "a.webp").read_text() == "older"


def test_chromium_reads_the_animation(desk, page):
    desk.run("render", sliding(desk), "--frames", "6:24:6", "-o", "a.webp")
    script = """return (async () => {
        const decoder = new ImageDecoder({data: new Uint8Array(arguments[0]), type: 'image/webp'});
        await decoder.tracks.ready;
        const times = [];
        for (let frameIndex = 0; frameIndex < decoder.tracks.selectedTrack.frameCount; ++frameIndex)
            times.push((await decoder.decode({frameIndex})).image.duration / 1000);
        return times;
    })()"""
    page.open(desk / desk.write("empty.html", ""))
    assert page.run(script, list((desk / "a.webp").read_bytes())) == [100, 100, 100]
