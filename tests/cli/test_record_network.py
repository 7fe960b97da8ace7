"""A folder's game reaches nothing but its own files. Each address here is a socket of the test's own, on loopback."""

import functools
import http.server
import select
import socket
import threading

import pytest
from pretend_game import BUILD

# Each way ends in a promise, and the scene starts only when all have been tried.
CALLS = """
const outcome = (target, ...types) =>
    new Promise((done) => types.forEach((type) => target.addEventListener(type, done)));
const element = (tag, fields) => document.body.appendChild(Object.assign(document.createElement(tag), fields));
const worker = (text) => new Worker(URL.createObjectURL(new Blob([text])));
const ways = [`127.0.0.1:${TCP}`, `localhost:${TCP}`, `game.localhost:${TCP}`].flatMap((host) => {
    const url = `http://${host}/`, xhr = new XMLHttpRequest();
    xhr.open('GET', url + 'xhr');
    xhr.send();
    navigator.sendBeacon(url + 'beacon');
    element('link', { rel: 'preconnect', href: url });
    element('iframe', { src: url + 'frame' });
    return [
        fetch(url + 'fetch'),
        fetch(`https://${host}/`),
        outcome(xhr, 'loadend'),
        outcome(new WebSocket(`ws://${host}/`), 'close'),
        outcome(element('img', { src: url + 'image' }), 'load', 'error'),
        outcome(element('script', { src: url + 'script' }), 'load', 'error'),
        outcome(worker(`fetch('${url}worker').catch(() => {}).then(() => postMessage(0))`), 'message'),
    ];
});
const peer = new RTCPeerConnection({ iceServers: [
    { urls: `stun:127.0.0.1:${UDP}` },
    { urls: `turn:127.0.0.1:${TCP}?transport=tcp`, username: 'a', credential: 'b' }] });
peer.createDataChannel('a');
peer.setLocalDescription();
ways.push(new Promise((done) => peer.onicecandidate = ({ candidate }) => candidate || done()));
ways.push(new WebTransport(`https://127.0.0.1:${UDP}/`).ready);

let isDone = false;
Promise.allSettled(ways).then(() => isDone = true);
(async () => {
    // The game's own timers run far ahead of real time, and loads do not.
    while (!isDone) await fetch('index.html');
    const url = `http://127.0.0.1:${TCP}/`;
    launch('menu').add(button('leave', [0, 0], () => {
        open(url + 'popup');
        element('a', { href: url + 'link', target: '_blank' }).click();
        location.href = url + 'away';
    }));
})();
"""
BUYING = """
const root = launch('menu');
fetch(`http://127.0.0.1:${PORT}/hello`, { mode: 'no-cors' }).catch(() => {});
root.add(button('buy', [0, 0], () => fetch(`http://127.0.0.1:${PORT}/buy`, { mode: 'no-cors' }).catch(() => {})));
"""


@pytest.fixture
def server(desk):
    """It serves the desk, and notes what it is asked for."""
    asked = []

    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            asked.append(self.path)

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=desk.folder)) as own:
        threading.Thread(target=own.serve_forever).start()
        yield own.server_port, asked
        own.shutdown()


def test_no_way_of_calling_reaches_another_port(game):
    with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(("127.0.0.1", 0))
        game.script(f"const TCP = {tcp.getsockname()[1]}, UDP = {udp.getsockname()[1]};" + CALLS)
        done = game.record(*game.steps(a=[{"tap": "leave"}, {"wait": 60}]), "--timeout", 120)
        assert select.select([tcp, udp], [], [], 0)[0] == []
        assert "note: the game was kept from reaching" in done.stderr
    assert game.dump("a")["route"]["scene"] == "menu"


def test_with_the_network_nothing_is_pressed_unless_that_is_asked_for(game, server):
    port, asked = server
    game.script(f"const PORT = {port};" + BUYING)
    game.record(*game.steps(bought=[{"tap": "buy"}]))
    assert asked == []

    assert "nothing was pressed" in game.record("--allow-network").stderr
    assert "bought: left as it is" in game.record("--allow-network", "--update").stderr
    assert set(asked) == {"/hello"}

    game.record("--allow-network", *game.steps(bought=[{"tap": "buy"}]))
    assert "/buy" in asked
    asked.clear()
    game.record("--allow-network", "--update")
    assert "/buy" in asked


def test_an_address_is_recorded_without_its_query(game, server):
    port, asked = server
    game.record(*game.steps(a=[]), game=f"http://127.0.0.1:{port}/{BUILD}/index.html?token=hush")
    assert f"/{BUILD}/index.html?token=hush" in asked
    assert game.names() == ["a"] and b"hush" not in b"".join(game.recordings().values())


def test_an_address_that_does_not_answer_is_named(game):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{deaf.getsockname()[1]}/"
        done = game.record("--explore", 1, game=address + "?token=hush", code=2)
    assert f"cannot open {address}: net::ERR_CONNECTION_REFUSED" in done.stderr


def test_only_the_folders_own_files_are_served_and_storage_starts_empty(game):
    desk = game.desk
    desk.write("build/secret.txt", "hush")
    desk.write(f"{BUILD}-old/secret.txt", "hush")
    desk.write(f"{BUILD}/own file.txt", "own")
    (desk / BUILD / "out.txt").symlink_to("../secret.txt")
    (desk / BUILD / "up").symlink_to("..")
    (desk / BUILD / "in.txt").symlink_to("own file.txt")
    game.script("""
        const root = launch('menu');
        tell(root, [localStorage.length, document.cookie]);
        localStorage.seen = document.cookie = 'seen=1';
        for (const name of ['own file.txt?v=1', 'in.txt', 'out.txt', 'up/secret.txt', '..%2fsecret.txt',
                            '..%2fweb-desktop-old/secret.txt', '%00', '%ff']) {
            fetch(name).then(({ status }) => tell(root, status));
        }""")
    for _ in range(2):
        game.record(*game.steps(a=[]))
        assert game.told("a") == [[0, ""], 200, 200, *[404] * 6]
