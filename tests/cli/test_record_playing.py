"""These tests cover record --play and --script, in which the game keeps its own time."""

import json

from pretend_game import BUILD, HEIGHT, WIDTH

# It plays itself. The recordings go into its own folder, so that it can wait for each before its next move.
PLAYER = """
async function recorded(name) {
    while (!(await fetch(`out/${name}.json`)).ok) await new Promise((done) => setTimeout(done, 100));
}
(async () => {
    const root = launch('menu').add(node('logo', { color: [255, 0, 0] }));
    await recorded('menu');
    root.add(node('Shop', { size: [100, 100], color: [0, 255, 0] }));
    await recorded('menu-shop');
    dispatchEvent(new KeyboardEvent('keydown', { key: 'F8' }));
    await recorded('menu-3');
    launch('level').add(node('hero', { color: [0, 0, 255] }));
    await recorded('level');
    close();
})();
"""


def test_playing_keeps_each_new_screen_and_the_moment_of_the_key(game):
    game.script(PLAYER)
    out = game.desk / BUILD / "out"
    game.desk.write(out / "menu-2.json", {"open": "../../../assets/menu.fire"})
    done = game.record("--play", *game.headless_browser(), "--out", out)
    assert sorted(file.stem for file in out.glob("*.json")) == ["level", "menu", "menu-2", "menu-3", "menu-shop"]
    assert done.stdout.endswith("recorded 4 screens\n")
    assert "route" not in game.dump("menu") and game.dump("menu")["size"] == [WIDTH, HEIGHT]
    assert "has steps to play again" in game.record("--update", "--out", out, code=2).stderr


def test_the_script_saves_a_dump_from_a_console(game, chromium):
    chromium.execute_cdp_cmd("Browser.setDownloadBehavior", {"behavior": "deny"})
    chromium.get((game.desk / BUILD / "index.html").as_uri())
    spy = "HTMLAnchorElement.prototype.click = function () { done([this.download, quadshotDump]); };"
    script = game.desk.run("record", "--script").stdout
    name, dump = chromium.execute_async_script(f"const [done] = arguments; {spy}\n{script}")
    assert not chromium.get_log("browser")
    assert json.loads(dump)["drawCalls"] == 1
    game.desk.run("record", "--from", game.desk.write(name, dump))
    (recording,) = game.names()
    assert game.desk.stats(f"recordings/{recording}.json")["drawCalls"] == 1


def test_without_a_display_it_says_what_else_to_do(game):
    errors = game.record("--play", env={"DISPLAY": "", "WAYLAND_DISPLAY": ""}, code=3).stderr
    assert "there is no display for a window to play in; --explore N and --steps need none" in errors
