"""These tests are for a build with QUADSHOT_GL=OFF. The file's name keeps pytest from running it with the others."""

from conftest import GREEN, RED, ROOT, sprite


def test_counting_works(desk):
    scene = desk.scene(sprite(), sprite("g.png"))
    assert desk.stats(scene)["drawCalls"] == 2
    assert "texture r.png -> g.png" in desk.run("explain", scene).stdout
    desk.run("check", scene, "--max-draw-calls", 2)
    desk.run("check", scene, "--max-draw-calls", 1, code=1)


def test_drawing_works(desk):
    scene = desk.scene(sprite(), sprite("g.png", at=(4, 0)))
    assert [tuple(pixel) for pixel in desk.picture(scene)[0, 3:5]] == [RED, GREEN]
    desk.run("test", scene, "--update")
    desk.run("test", scene)
    desk.run("explain", scene, "--verify", "--html", "frame.html")
    assert desk.run("doctor").stdout.endswith("--backend auto uses cpu\n")


def test_a_shader_runs(desk):
    desk.borrow("grey.frag")
    red, green, blue, _ = desk.picture(desk.scene(sprite(shader={"fragment": "grey.frag"})), "--strict")[0, 0]
    assert 0 < red == green == blue < 255


def test_what_needs_gl_says_so(desk):
    error = desk.run("render", desk.scene(sprite()), "-o", "x.png", "--backend", "egl", code=3).stderr
    assert 'this build has no back end "egl"' in error
    done = desk.run("test", ROOT / "scenes/hud.json", code=3)
    assert "the golden was made with OpenGL" in done.stdout
