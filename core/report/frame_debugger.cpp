#include "core/report/frame_debugger.h"

#include <fmt/format.h>

#include "core/base/encoding.h"
#include "core/image/encode.h"
#include "core/report/html_page.h"

namespace quadshot {
namespace {

/// The part of the frame that a step changed, which keeps the page small.
Json patchBetween(const Image& before, const Image& after) {
    const PixelBox box = compareImages(before, after).box;
    if (box.empty()) return {};
    return Json::Object{{"x", box.x0}, {"y", box.y0}, {"png", toBase64(encodePng(after.cropped(box)))}};
}

/// An SVG path around a draw's quads, in image pixels.
std::string outlineOf(const DrawList& list, const Draw& draw) {
    constexpr std::size_t maxBytes = 200'000;
    const View& view = list.views[draw.state.view];
    std::string path;
    if (view.target != nullptr || draw.state.stencil.mode == Stencil::Mode::Reset) return path;
    const Footprint footprint(view, PixelBox::of(list.size));
    for (const Command* command : list.commandsOf(draw)) {
        footprint.forEachOutline(*command, [&](std::span<const Vec2> points) {
            if (path.size() > maxBytes) return;
            char verb = 'M';
            for (const Vec2 point : points)
                path +=
                    fmt::format("{}{:.1f} {:.1f}", std::exchange(verb, 'L'), point.x, list.size.vector().y - point.y);
            path += 'Z';
        });
    }
    return path;
}

}  // namespace

std::string writeFrameDebugger(const LoadedScene& scene, std::span<const DrawInfo> draws,
                               std::span<const Advice> advice, Backend& backend) {
    constexpr std::size_t maxPictures = 1000;
    constexpr std::size_t maxNodesListed = 500;
    const Frame& frame = scene.director.frame();
    const std::size_t stride = draws.size() / maxPictures + 1;
    DrawList list = frame.list;
    list.overlay = nullptr;
    backend.beginFrame(list);
    std::size_t painted = 0;
    const auto paintUpTo = [&](std::size_t end) {
        backend.execute(list, std::exchange(painted, end), end);
        return backend.finishFrame(list);
    };

    Image shown = paintUpTo(0);
    Json data = describeScene(scene);
    data.set("frame", frame.number)
        .set("start", toBase64(encodePng(shown)))
        .set("stride", stride)
        .set("optimized", drawCallsUnder(scene, Batching::Optimized));

    Json steps = Json::Array{};
    for (std::size_t index = 0; index < draws.size(); ++index) {
        const DrawInfo& info = draws[index];
        Json step = info.toJson();
        step.set("nodes", Json::arrayOf(std::span(info.nodes).first(std::min(info.nodes.size(), maxNodesListed))))
            .set("nodeCount", info.nodes.size());
        step.set("role", info.role).set("outline", outlineOf(list, list.draws[index]));
        if ((index + 1) % stride == 0 || index + 1 == draws.size()) {
            Image next = paintUpTo(index + 1);
            step.set("patch", patchBetween(shown, next));
            shown = std::move(next);
        }
        steps.push(std::move(step));
    }
    data.set("draws", std::move(steps)).set("advice", Json::arrayOf(advice, [&](const Advice& piece) {
                                                return piece.toJson(scene.paths());
                                            }));
    return fillPage(
#include "embedded/debugger.html"
        , data);
}

}  // namespace quadshot
