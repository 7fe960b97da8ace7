#include "core/draw/target_history.h"

#include <algorithm>
#include <cstdint>
#include <deque>
#include <iterator>
#include <set>

namespace quadshot {
namespace {

/// This holds the draws of one view, with copies of all that their commands borrow from the nodes.
class KeptView {
public:
    KeptView(const DrawList& from, std::size_t view) {
        list.size = from.size;
        list.time = from.time;
        list.views = {from.views[view]};
    }

    void add(Draw draw, Commands commands) {
        draw.state.view = 0;
        draw.first = static_cast<std::uint32_t>(list.commands.size());
        list.draws.push_back(draw);
        const Affine* model = commands[0]->model != nullptr ? &models_.emplace_back(*commands[0]->model) : nullptr;
        for (const Command* command : commands) list.commands.push_back(&keep(*command, model));
    }

    DrawList list;

private:
    struct KeptCommand {
        Command command;
        std::vector<Vertex> vertices;
        std::vector<std::uint32_t> indices;
        std::vector<Color> darkColors;
        MeshData mesh{};
    };

    const Command& keep(const Command& command, const Affine* model) {
        KeptCommand& kept = commands_.emplace_back();
        kept.vertices.assign(command.vertices.begin(), command.vertices.end());
        kept.indices.assign(command.indices().begin(), command.indices().end());
        kept.darkColors.assign(command.darkColors().begin(), command.darkColors().end());
        kept.mesh = {kept.indices, kept.darkColors};
        kept.command = command;
        kept.command.vertices = kept.vertices;
        kept.command.model = model;
        if (command.mesh != nullptr) kept.command.mesh = &kept.mesh;
        return kept.command;
    }

    std::deque<KeptCommand> commands_;
    std::deque<Affine> models_;
};

/// Makes a list for each view that `wants` picks, in the order of drawing.
template <typename Predicate>
std::vector<std::shared_ptr<const DrawList>> keepViews(const DrawList& list, Predicate wants) {
    std::vector<std::shared_ptr<const DrawList>> lists;
    std::vector<std::shared_ptr<KeptView>> byView(list.views.size());
    for (std::size_t view = 0; view < list.views.size(); ++view) {
        if (!wants(list.views[view])) continue;
        const auto& kept = byView[view] = std::make_shared<KeptView>(list, view);
        lists.emplace_back(kept, &kept->list);
    }
    for (const ClearOperation& clear : list.clears) {
        if (const auto& kept = byView[clear.view]) kept->list.clears = {{.clear = clear.clear}};
    }
    for (const Draw& draw : list.draws) {
        if (const auto& kept = byView[draw.state.view]) kept->add(draw, list.commandsOf(draw));
    }
    return lists;
}

/// Counts how many cameras' targets the list shows before any of its cameras has drawn into them.
std::size_t countShownEarly(const DrawList& list) {
    std::map<const Texture*, std::size_t> firstViews;
    for (std::size_t view = 0; view < list.views.size(); ++view) firstViews.try_emplace(list.views[view].target, view);
    std::set<const Texture*> early;
    for (const Draw& draw : list.draws) {
        draw.material->forEachTexture([&](const Texture& texture) {
            if (texture.origin != Texture::Origin::CameraTarget) return;
            const auto first = firstViews.find(&texture);
            if (first == firstViews.end() || first->second > draw.state.view) early.insert(&texture);
        });
    }
    return early.size();
}

}  // namespace

void TargetHistory::watch(const Texture& target) {
    if (places_.try_emplace(&target, contents_.size()).second) contents_.emplace_back();
}

void TargetHistory::advance(DrawList& list) {
    if (!watchesAny()) return;
    list.earlierTargets.clear();
    advanceRenderTextures(list);
    if (watchesCameras_) advanceCameras(list);
}

void TargetHistory::advanceRenderTextures(DrawList& list) {
    std::ranges::copy_if(contents_, std::back_inserter(list.earlierTargets),
                         [](const auto& content) { return content != nullptr; });
    // Each turn of a render texture is a view of its own, which starts with a clear.
    for (const auto& kept : keepViews(list, [&](const View& view) { return places_.contains(view.target); }))
        contents_[places_.at(kept->views[0].target)] = kept;
}

void TargetHistory::advanceCameras(DrawList& list) {
    constexpr std::size_t framesKept = 4;
    Lists now = keepViews(list, [](const View& view) { return view.hasCameraTarget(); });
    // The first frame is the scene at rest, so the frames before it were the same.
    if (cameraFrames_.empty()) cameraFrames_.assign(framesKept, now);

    // One late camera may film the target of another, and each such link reaches one more frame back.
    for (std::size_t age = std::min(countShownEarly(list), framesKept); age > 0; --age)
        std::ranges::copy(cameraFrames_[framesKept - age], std::back_inserter(list.earlierTargets));

    // A target keeps its picture while its camera is off.
    std::set<const Texture*> drawn;
    for (const View& view : list.views) drawn.insert(view.target);
    Lists held;
    std::ranges::copy_if(cameraFrames_.back(), std::back_inserter(held),
                         [&](const auto& kept) { return !drawn.contains(kept->views[0].target); });
    std::ranges::move(now, std::back_inserter(held));
    cameraFrames_.pop_front();
    cameraFrames_.push_back(std::move(held));
}

}  // namespace quadshot
