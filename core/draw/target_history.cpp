#include "core/draw/target_history.h"

#include <algorithm>
#include <cstdint>
#include <deque>
#include <iterator>

namespace quadshot {
namespace {

/// The draws of one view, with copies of all that their commands borrow from the nodes.
class KeptView {
public:
    KeptView(const DrawList& from, const ClearOperation& clear) {
        list.size = from.size;
        list.time = from.time;
        list.views = {from.views[clear.view]};
        list.clears = {{.clear = clear.clear}};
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

}  // namespace

void TargetHistory::watch(const Texture& target) {
    if (places_.try_emplace(&target, contents_.size()).second) contents_.emplace_back();
}

void TargetHistory::advance(DrawList& list) {
    if (!watchesAny()) return;
    list.earlierTargets.clear();
    std::ranges::copy_if(contents_, std::back_inserter(list.earlierTargets),
                         [](const auto& content) { return content != nullptr; });

    // Each turn of a render texture is a view of its own, which starts with a clear.
    std::vector<std::shared_ptr<KeptView>> byView(list.views.size());
    for (const ClearOperation& clear : list.clears) {
        const auto place = places_.find(list.views[clear.view].target);
        if (place == places_.end()) continue;
        const auto& kept = byView[clear.view] = std::make_shared<KeptView>(list, clear);
        contents_[place->second] = {kept, &kept->list};
    }
    for (const Draw& draw : list.draws) {
        if (const auto& kept = byView[draw.state.view]) kept->add(draw, list.commandsOf(draw));
    }
}

}  // namespace quadshot
