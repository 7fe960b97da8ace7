"""These tests run core/record/page/drawn.js in Chromium, on stand-ins with the fields of the engines' components."""

import re

import pytest
from conftest import ROOT

SCRIPT = re.sub("^export ", "", (ROOT / "core/record/page/drawn.js").read_text(), flags=re.MULTILINE)
# These are a square as a fan, a band as a strip, and a triangle whose corners differ and are out of order.
POINTS = [
    *([x, y, [255, 0, 0, 255], 0] for x, y in ((0, 0), (8, 0), (8, 8.00004), (0, 8))),
    *([x, y, [0, 255, 0, 51], y] for x, y in ((0, 1), (0, -1), (9, 1), (9, -1))),
    *([x, x, [0, 0, x, 255], 0] for x in (0, 51, 255)),
]
INDICES = [0, 1, 2, 0, 2, 3, 4, 5, 6, 5, 6, 7, 10, 8, 9]
SHAPES = [
    {"color": "#ff0000", "fill": [0, 0, 8, 0, 8, 8, 0, 8]},
    {"color": "#00ff0033", "stroke": [0, 1, 0, -1, 9, 1, 9, -1]},
    {"colors": ["#000000", "#000033", "#0000ff"], "fill": [0, 0, 51, 51, 255, 255], "indices": [2, 0, 1]},
]
# Its animation "walk" sets the bone's x to ten times the time, and keys nothing else.
SPINE = """
class Skeleton {
  constructor(data) {
    this.data = data;
    this.bones = [{ data: { name: 'hip' }, x: 0, y: 0, rotation: 0, scaleX: 1, scaleY: 1, shearX: 0, shearY: 0 }];
    this.slots = ['hat', 'cape'].map((name) => ({
      data: { name }, color: { r: 1, g: 1, b: 1, a: 1 }, deform: [],
      shown: { name }, getAttachment() { return this.shown; },
    }));
    this.drawOrder = [...this.slots];
  }
  setToSetupPose() {}
}
class State {
  tracks = [];
  setAnimation(number, name, loop) {
    return (this.tracks[number] = { animation: { name, duration: 2 }, loop, timeScale: 1 });
  }
  apply(skeleton) { skeleton.bones[0].x = (this.tracks[0].trackTime % 2) * 10; }
}
const skeleton = new Skeleton({ findAnimation: (name) => name === 'walk' });
const hero = { _skeleton: skeleton, _state: new State(), isAnimationCached: () => false };
hero._state.setAnimation(0, 'walk', true).trackTime = 3.25;
hero._state.apply(skeleton);
"""


@pytest.fixture
def ask(desk, page):
    page.open(desk / desk.write("empty.html", "<!doctype html><title>empty</title>"))
    engine = "window.cc = { RenderFlow: { FLAG_RENDER: 4 } };"
    return lambda code: page.run(SCRIPT + engine + code)


def test_graphics_of_creator_3_become_their_paths(ask, desk):
    numbers = [number for x, y, color, across in POINTS for number in (x, y, 0, *(c / 255 for c in color), across)]
    part = f"{{ vData: new Float32Array({numbers}), iData: new Uint16Array({INDICES}), indexStart: {len(INDICES)} }}"
    graphics = f"{{ model: {{ subModels: [1, 2] }}, impl: {{ getRenderDataList: () => [{part}] }} }}"
    assert ask(f"return graphicsMeshOf({graphics})") is None
    mesh = ask(f"return graphicsMeshOf({{ ...{graphics}, _isDrawing: true }})")
    assert mesh == {"shapes": SHAPES, "buffers": 2}
    assert desk.stats(desk.scene({"type": "Graphics", "mesh": mesh}, engine="creator-3"), "--strict")["drawCalls"] == 2


def test_graphics_of_creator_2_become_the_same_paths(ask):
    graphics = f"""
    const _vData = new Float32Array({POINTS}.flatMap(([x, y, , across]) => [x, y, 0, across]));
    {POINTS}.forEach((point, i) => new Uint8Array(_vData.buffer).set(point[2], i * 16 + 8));
    const meshbuffer = {{ _vData, _iData: new Uint16Array({INDICES}), _vertexBytes: 16 }};
    const withIndices = (indiceStart) => ({{ _assembler: {{ _buffers: [{{ meshbuffer, indiceStart }}] }} }});
    """
    assert ask(graphics + "return [15, 0].map(withIndices).map(graphicsMeshOf)") == [{"shapes": SHAPES}, None]


def test_a_skeleton_says_only_what_its_tracks_do_not(ask):
    tracks = [{"animation": "walk", "time": 1.25, "loop": True}]
    assert ask(SPINE + "return skeletonMomentOf(hero)") == {"tracks": tracks}
    script = """
    Object.assign(skeleton.bones[0], { y: 7, rotation: 360 });
    skeleton.slots[0].shown = null;
    Object.assign(skeleton.slots[1], { deform: [1, 2], color: { r: 1, g: 0, b: 0, a: 1 } });
    skeleton.drawOrder.reverse();
    """
    assert ask(SPINE + script + "return skeletonMomentOf(hero)") == {
        "tracks": tracks,
        "slots": {"hat": {"attachment": ""}, "cape": {"color": "#ff0000", "deform": [1, 2]}},
        "bones": {"hip": {"y": 7}},
        "drawOrder": ["cape", "hat"],
    }


def test_a_cached_skeleton_is_in_the_middle_of_its_frame(ask):
    cache = (
        "{ isAnimationCached: () => true, _curFrame: 'c', _frameCache: { frames: [...'abc'], _animationName: 'walk' } }"
    )
    moment = ask(SPINE + f"return skeletonMomentOf({{ ...hero, ...{cache} }})")
    assert moment == {"tracks": [{"animation": "walk", "time": 0.0417}], "cached": True}


def test_particles_are_measured_from_their_emitter(ask):
    system = """
    const node = { _renderFlag: 4, _worldMatrix: { m: { 12: 100, 13: 50 } }, position: { x: 10, y: 5 } };
    const particle = { pos: { x: 1, y: 2 }, startPos: { x: 90, y: 50 }, size: 8, rotation: 370, timeToLive: 0.5,
      color: { r: 255, g: 0, b: 0, a: 128 } };
    const of = (positionType, active = true, particles = [particle]) =>
      particleMomentOf({ node, positionType, _simulator: { active, particles, elapsed: 2 } });
    """
    moments = ask(system + "return [of(0), of(1), of(2)]")
    assert [moment["particles"][0][:2] for moment in moments] == [[-9, 2], [81, 47], [1, 2]]
    assert moments[0] == {"time": 2, "particles": [[-9, 2, 8, 10, "#ff000080", 0.5]]}
    assert ask(system + "return of(0, false, [])") == {"waiting": True}
    assert ask(system + "node._renderFlag = 0; return of(0)") == {"emitting": False}


def test_a_trail_is_in_the_space_of_its_node(ask):
    streak = """{ _renderFlag: true, _color: { r: 0, g: 255, b: 0, a: 255 },
      node: { _worldMatrix: { m: { 0: 0, 1: 2, 4: -2, 5: 0, 12: 100, 13: 0 } } },
      renderData: { indexCount: 6, vertexCount: 4,
        data: [[100, 0, 0.5], [96, 0, 0.5], [100, 20, 1], [96, 20, 1], [9, 9, 9]]
          .map(([x, y, v]) => ({ x, y, v })) } }"""
    assert ask(f"return streakMomentOf({streak})") == {
        "color": "#00ff00",
        "trail": [[0, 0, 0, 2, 0.5], [10, 0, 10, 2, 1]],
    }


@pytest.mark.parametrize("times", [3, 0])
def test_an_armature_counts_the_rounds_that_it_has_played(ask, times):
    state = f"{{ name: 'fire', playTimes: {times}, currentPlayTimes: 1, totalTime: 2, currentTime: 0.5 }}"
    display = (
        f"{{ isAnimationCached: () => false, armature: () => ({{ animation: {{ lastAnimationState: {state} }} }}) }}"
    )
    assert ask(f"return armatureMomentOf({display})") == {"animation": "fire", "time": 2.5, "playTimes": times}
