"""These tests cover record --steps and --update: the clock, the input, and the same files each time."""

import base64
import io
import json
import re

import numpy as np
import pytest
from PIL import Image
from pretend_game import BUILD, HEIGHT, WIDTH

SHOP = """
const root = launch('menu');
root.add(button('shop', [-50, 0], () => root.add(node('panel', { size: [100, 100], color: [0, 255, 0] }))));
root.add(button('go', [80, 0], () => launch('level').add(node('hero', { color: [255, 255, 0] }))));
"""


def test_a_moment_becomes_a_recording_that_draws_as_the_game_did(game):
    game.script(SHOP)
    done = game.record(*game.steps(menu=[{"wait": 5}], shop=[{"tap": [50, 60]}]))
    assert game.names() == ["menu", "shop"]
    assert done.stdout.index("menu") < done.stdout.index("shop")
    engines = Image.open(io.BytesIO(base64.b64decode(game.dump("shop")["picture"]))).convert("RGBA")
    assert engines.size == (WIDTH, HEIGHT) and engines.getpixel((100, 60)) == (0, 255, 0, 255)
    assert np.array_equal(game.desk.picture("recordings/shop.json", "--backend", "cpu")[::-1], np.array(engines))
    # The frame that recorded the first moment is part of the way to the second.
    route = json.loads(game.recordings()["shop.json"])["recorded"]["route"]
    assert route == {"seed": 1, "size": [WIDTH, HEIGHT], "steps": [{"wait": 6}, {"tap": [50, 60]}], "scene": "menu"}


def test_time_and_chance_are_ours(game):
    game.script("""
        const root = launch('menu'), log = [];
        tell(root, [Math.random(), Date.now(), new Date().toString().slice(0, 33), navigator.language, innerWidth]);
        setTimeout(() => log.push('late'), 30);
        setTimeout(() => log.push('early'), 20);
        clearTimeout(setTimeout(() => log.push('never'), 20));
        setInterval(() => log.push('again'), 40);
        pretend.update = () => {
            log.push(Math.round(performance.now() * 100));
            if (pretend.frames === 6) tell(root, [log, pretend.showsStats]);
        };""")
    game.record(
        *game.steps(a=[{"wait": 5}]), "--seed", 7, "--size", "160x100", env={"TZ": "Asia/Tokyo", "LANG": "ja_JP"}
    )
    assert game.told("a") == [
        [0.011704753153026104, 1705320000000, "Mon Jan 15 2024 12:00:00 GMT+0000", "en-US", 160],
        [[1667, "early", "late", 3334, "again", 5001, 6668, 8335, "again", 10002], False],
    ]


def test_each_kind_of_input_comes_in_its_frame(game):
    game.script("""
        const root = launch('menu');
        root.add(node('box', { at: [-60, 20] }).add(button('ok', [10, 0], () => {})));
        for (const type of ['mousedown', 'mouseup', 'mousemove']) {
            const isPressed = (e) => type !== 'mousemove' || e.buttons;
            addEventListener(type, (e) => isPressed(e) && tell(root, [pretend.frames, type, e.x, e.y]));
        }
        for (const type of ['keydown', 'keyup']) {
            addEventListener(type, (e) => tell(root, [pretend.frames, type, e.code, e.keyCode]));
        }""")
    game.record(*game.steps(a=[{"tap": "box/ok"}, {"drag": [10, 10, 50, 90]}, {"key": "ArrowLeft"}, {"key": "w"}]))
    assert game.told("a") == [
        [0, "mousedown", 50, 40],
        [2, "mouseup", 50, 40],
        [3, "mousedown", 10, 10],
        *[[5 + move, "mousemove", 20 + 10 * move, 30 + 20 * move] for move in range(4)],
        [9, "mouseup", 50, 90],
        [10, "keydown", "ArrowLeft", 37],
        [12, "keyup", "ArrowLeft", 37],
        [13, "keydown", "KeyW", 87],
        [15, "keyup", "KeyW", 87],
    ]


def test_loads_end_in_the_order_in_which_they_began_and_before_the_next_frame(game):
    game.desk.write(f"{BUILD}/large.bin", bytes(30_000_000))
    game.desk.write(f"{BUILD}/small.png", (game.desk / "r.png").read_bytes())
    game.script("""
        const root = launch('menu'), done = (name) => () => tell(root, [name, pretend.frames]);
        function request(file) {
            const xhr = Object.assign(new XMLHttpRequest(), { onload: done(file), responseType: 'arraybuffer' });
            xhr.open('GET', file);
            xhr.send();
            return xhr;
        }
        pretend.update = () => {
            if (pretend.frames !== 2) return;
            request('large.bin');
            request('index.html').abort();
            Object.assign(new Image(), { onload: done('image'), src: 'small.png' });
            fetch('small.png').then(done('fetch'));
            Object.assign(new Image(), { onerror: done('absent'), src: 'absent.png' });
            request('game.js');
        };""")
    done = game.record(*game.steps(a=[{"wait": 2}]))
    assert game.told("a") == [[name, 2] for name in ("large.bin", "image", "fetch", "absent", "game.js")]
    assert "asked for files that its folder lacks: absent.png" in done.stderr


def test_the_same_seed_gives_the_same_files_and_another_does_not(game):
    game.script("launch('menu').add(node('star', { at: [Math.floor(Math.random() * 80), 0], color: [255, 0, 0] }));")
    runs = []
    for seed in (3, 3, 4):
        game.record(*game.steps(a=[{"wait": 3}]), "--seed", seed, "--out", "recordings")
        runs.append(game.recordings())
    assert runs[0] == runs[1] != runs[2]


@pytest.mark.parametrize(
    "path, problem",
    [
        ("/Canvas/gone", "no active node has this path"),
        ("under", "it is covered by /Canvas/cover"),
        ("far", "it is not on the screen"),
        ("ok", "it could be /Canvas/row[0]/ok or /Canvas/row[1]/ok"),
    ],
)
def test_a_node_that_cannot_be_tapped_ends_the_run_and_earlier_moments_stay(game, path, problem):
    game.script("""
        const row = () => node('row').add(button('ok', [50, 0], () => {}));
        launch('menu').add(button('under', [0, 0], () => {}), node('cover', { components: ['BlockInputEvents'] }),
                           button('far', [500, 0], () => {}), row(), row());""")
    done = game.record(*game.steps(first=[], second=[{"tap": path}]), code=2)
    assert f'error: second: cannot tap "{path}": {problem}' in done.stderr
    assert game.names() == ["first"]


def test_steps_go_on_after_the_game_reloads_its_page(game):
    game.script("""
        const again = () => (localStorage.visited = 'yes', location.reload());
        launch(localStorage.visited ? 'level' : 'menu').add(button('again', [0, 0], again));""")
    game.record(*game.steps(a=[{"tap": "again"}, {"wait": 30}]))
    assert game.dump("a")["route"]["scene"] == "level"


def test_update_plays_each_recordings_steps_on_the_new_build(game):
    game.script(SHOP)
    game.record(*game.steps(menu=[{"wait": 5}], shop=[{"tap": "shop"}], level=[{"tap": "go"}]), "--seed", 5)
    before = game.recordings()
    assert game.record("--update").stdout.count("(unchanged)") == 3
    assert game.recordings() == before

    game.script(SHOP.replace("[0, 255, 0]", "[0, 255, 255]").replace("'go'", "'start'"))
    done = game.record("--update", code=1)
    assert 'level: its steps no longer lead there: cannot tap "go"' in done.stdout
    assert re.search(r"^shop: .*\(changed\)$", done.stdout, re.MULTILINE)
    assert game.recordings()["level.json"] == before["level.json"]

    game.script(SHOP.replace("'level'", "'title'"))
    assert "they end in the scene title, not in level" in game.record("--update", code=1).stdout
    assert game.recordings() == before


def test_half_an_emoji_does_not_lose_the_screen(game):
    game.script(r"launch('menu').add(node('Bob\u{1F600}'.slice(0, 4)));")
    game.record(*game.steps(a=[{"wait": 1}]))
    assert "Bob\ufffd" in game.desk.run("tree", "recordings/a.json").stdout


def test_a_text_that_is_set_in_every_frame_is_restless(game):
    game.script("""
        const [root, tally, clock] = [launch('menu'), node('tally'), node('clock')];
        for (const each of [tally, clock]) {
            each.addComponent('cc.Button', { lineHeight: 10, string: '' });
            root.add(each);
        }
        pretend.update = () => {
            tally._components.at(-1).string = `${pretend.frames}`;
            clock._components.at(-1).string = `${pretend.frames >> 3}`;
        };""")
    game.record(*game.steps(menu=[{"wait": 70}]))
    changes = json.loads(game.recordings()["menu.json"])["recorded"]["changes"]
    assert (changes["labels"], changes["restless"]) == (["/Canvas/tally", "/Canvas/clock"], ["/Canvas/tally"])
