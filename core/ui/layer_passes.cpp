#include "core/ui/layer_passes.h"

#include <algorithm>
#include <string>
#include <type_traits>
#include <variant>
#include <vector>

namespace quadshot::ui {
namespace {

/// These are the indices of the children that lead from a row to a node.
using PlaceInRow = std::vector<int>;

/// Reads a text such as "0 2.1" as the script does.
std::vector<PlaceInRow> readPassStarts(std::string_view text) {
    constexpr int maxIndex = 1'000'000;
    const auto isDigit = [&](std::size_t at) { return at < text.size() && text[at] >= '0' && text[at] <= '9'; };
    std::vector<PlaceInRow> starts;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (!isDigit(at)) continue;
        if (at < 2 || text[at - 1] != '.' || !isDigit(at - 2)) starts.emplace_back();
        int& index = starts.back().emplace_back(0);
        for (; isDigit(at); ++at) index = std::min(index * 10 + (text[at] - '0'), maxIndex);
    }
    std::ranges::sort(starts);
    return starts;
}

/// It counts even while it draws nothing, as the script cannot tell.
bool isOtherRenderer(const Component& component) {
    return std::visit(
        []<typename T>(const T& each) {
            constexpr bool waits = std::is_same_v<T, Sprite> || std::is_same_v<T, Label>;
            constexpr bool draws =
                std::is_base_of_v<Renderable, T> || std::is_same_v<T, Mask> || std::is_same_v<T, Graphics>;
            return draws && !waits && each.enabled;
        },
        component);
}

/// Orders only rise along the tree, except within a list, so no node passes one that is outside its list.
class PassOrderer {
public:
    explicit PassOrderer(const Document& document) : document_(document) {}

    void visit(NodeDescription& node) {
        node.sortingOrder += base_;
        const Script* layers = node.documentNode != noNode ? findLayers(document_[node.documentNode]) : nullptr;
        if (layers == nullptr || !layers->enabled) {
            for (NodeDescription* child : node.children) visit(*child);
            return;
        }
        starts_.clear();
        for (const auto& [name, text] : layers->texts) {
            if (name == "passes") starts_ = readPassStarts(text);
        }
        for (NodeDescription* row : node.children) visitPart(*row);
        base_ += static_cast<int>(starts_.size());
    }

private:
    /// Only sprites and labels wait for their pass.
    bool canWait(const NodeDescription& node) const {
        if (node.isAttachment || node.documentNode == noNode) return false;
        return !node.visible || std::ranges::none_of(document_[node.documentNode].components, isOtherRenderer);
    }

    void visitPart(NodeDescription& node) {
        if (!canWait(node)) {
            base_ += static_cast<int>(starts_.size());
            return keepTreeOrder(node);
        }
        node.sortingOrder += base_ + static_cast<int>(std::ranges::upper_bound(starts_, place_) - starts_.begin());
        place_.push_back(0);
        for (NodeDescription* child : node.children) {
            visitPart(*child);
            ++place_.back();
        }
        place_.pop_back();
    }

    void keepTreeOrder(NodeDescription& node) const {
        node.sortingOrder += base_;
        for (NodeDescription* child : node.children) keepTreeOrder(*child);
    }

    const Document& document_;
    std::vector<PlaceInRow> starts_;
    PlaceInRow place_;
    int base_ = 0;
};

}  // namespace

const Script* findLayers(const Node& node) {
    for (const Component& component : node.components) {
        const auto* script = std::get_if<Script>(&component);
        if (script != nullptr && std::string_view(script->name).substr(0, script->name.rfind('.')) == layersScript)
            return script;
    }
    return nullptr;
}

void applyLayerPasses(const Document& document, SceneDescription& scene) {
    PassOrderer(document).visit(*scene.root);
}

}  // namespace quadshot::ui
