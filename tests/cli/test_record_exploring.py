"""These tests cover record with no steps: what it presses, what it keeps, and what it calls it."""

import re

LOBBY = """
function dialog(root, name, ...more) {
    const panel = node(name, { size: [200, 120], color: [90, 90, 90], components: ['BlockInputEvents'] });
    root.add(panel.add(button('close', [80, 40], () => panel.remove()), ...more));
}
function menu() {
    const root = launch('menu');
    root.add(node('logo', { at: [0, 40], color: [255, 0, 0] }));
    const buy = () => button('buy', [0, 0], () => dialog(root, 'Confirm'));
    root.add(button('shop', [-60, 0], () => dialog(root, 'ShopPanel', buy())));
    root.add(button('sound', [-20, 0], () => root.children[0]._trs[0] += 10));
    root.add(button('help', [20, 0], () => dialog(root, '帮助')));
    root.add(button('play', [60, 0], () => setTimeout(level, 1000)));
}
const level = () => launch('level').add(node('hero', { color: [255, 255, 0] }));
menu();
"""


def test_it_goes_breadth_first_and_names_screens_by_scene_and_dialog(game):
    game.script(LOBBY)
    done = game.record()
    found = ["menu", "level", "menu-shop-panel", "menu-帮助", "menu-confirm"]
    assert list(dict.fromkeys(re.findall(r"^((?:menu|level)[^:\s]*):", done.stdout, re.MULTILINE))) == found
    assert done.stdout.endswith("found 5 screens\n")

    # Each route leads to its very frame, though the exploring did not start the game again for each.
    explored = game.recordings()
    game.record("--update")
    assert game.recordings() == explored
    game.record()
    assert game.recordings() == explored


def test_it_stops_at_the_most_screens_and_says_what_it_did_not_press(game):
    game.script(LOBBY)
    done = game.record("--explore", 2)
    assert game.names() == ["level", "menu"]
    assert "not pressed on menu: /Canvas/shop, /Canvas/sound, /Canvas/help\n" in done.stdout


def test_it_presses_only_what_a_player_could(game):
    game.script("""
        const root = launch('menu');
        const tap = (name) => () => { throw new Error(name); };
        const hidden = Object.assign(button('inactive', [-80, 40], tap('inactive')), { _active: false });
        root.add(hidden, button('disabled', [-50, 40], tap('disabled'), { interactable: false }));
        root.add(button('blocked', [-20, 40], tap('blocked')), button('half', [10, 40], tap('half')));
        root.add(node('cover', { at: [-10, 40], size: [46, 30], components: ['BlockInputEvents'] }));
        root.add(node('window', { at: [60, -30], components: ['Mask'] }).add(
            node('inside', { size: [10, 10], onTap: tap('inside') }),
            node('cut', { at: [0, 30], size: [10, 10], onTap: tap('cut') })));
        root.add(node('outside', { at: [300, 0], onTap: tap('outside') }));""")
    # The pretend engine does not clip, so quadshot's count differs from its own.
    done = game.record(code=1)
    assert "warning: the game threw Error: half, Error: inside\n" in done.stderr


def test_it_waits_out_the_loading_and_gets_past_a_title_with_no_control(game):
    game.script("""
        const root = launch('title'), bar = node('loadingBar', { color: [0, 255, 0] });
        root.add(bar);
        setTimeout(() => {
            bar.remove();
            root.add(node('poster', { size: [200, 120], color: [255, 0, 0] }));
            pretend.onTapAnywhere = () => {
                launch('menu').add(node('hint', { color: [0, 0, 255] }));
                onkeyup = ({ code }) => code === 'Space' && launch('level').add(node('hero', { color: [255, 0, 0] }));
            };
        }, 10000);""")
    game.record()
    assert game.names() == ["level", "menu", "title"]
    assert b"poster" in game.recordings()["title.json"]


def test_it_finds_a_button_that_comes_only_after_a_choice(game):
    game.script("""
        const root = launch('menu');
        const level = () => launch('level').add(node('hero', { color: [255, 0, 0] }));
        let isChosen = false;
        function heroes() {
            const panel = node('heroes', { size: [200, 120], color: [9, 9, 9], components: ['BlockInputEvents'] });
            const close = () => (panel.remove(), isChosen && root.add(button('start', [0, 0], level)));
            root.add(panel.add(button('close', [80, 40], close), button('knight', [0, 0], () => isChosen = true)));
        }
        root.add(button('team', [-60, 0], heroes), button('sound', [60, 0], () => {}));""")
    game.record()
    assert game.names() == ["level", "menu", "menu-heroes", "menu-start"]


def test_a_board_of_like_pieces_is_one_screen_and_few_presses(game):
    game.script("""
        const root = launch('level');
        for (let i = 0; i < 8; i++) {
            const piece = button(`piece_${i}`, [i * 24 - 84, 0], () => piece.remove());
            root.add(piece);
        }""")
    done = game.record()
    assert game.names() == ["level"]
    assert "passed over 5 controls" in done.stdout


def test_a_press_that_breaks_the_game_is_named_and_the_rest_are_still_made(game):
    game.script("""
        const level = () => launch('level').add(node('hero', { color: [255, 0, 0] }));
        launch('menu').add(button('break', [-50, 0], () => delete cc.game), button('other', [50, 0], level));""")
    done = game.record()
    assert game.names() == ["level", "menu"]
    assert "not explored from menu: /Canvas/break: cannot read the running game" in done.stdout


def test_what_a_game_calls_its_nodes_chooses_no_path_and_cannot_act_on_a_terminal(game):
    game.script(r"""
        const root = launch('menu');
        const open = () => root.add(node('../../Evil\x1b[31m', { size: [100, 100], color: [0, 255, 0] }));
        root.add(button('a', [-80, 0], open), button('b\x1b[2J\n::error::', [80, 0], () => {}));""")
    done = game.record("--explore", 2)
    assert game.names() == ["menu", "menu-evil-m"]
    assert "not pressed on menu: /Canvas/b" in done.stdout
    assert "\x1b" not in done.stdout + done.stderr and "\n::" not in done.stdout + done.stderr
