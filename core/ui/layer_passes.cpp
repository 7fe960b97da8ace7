#include "core/ui/layer_passes.h"

#include <variant>

namespace quadshot::ui {
namespace {

bool hasOtherRenderer(const Node& node) {
    const Component* renderer = node.renderer();
    if (renderer == nullptr) return node.find<Undrawn>() != nullptr;
    return !std::holds_alternative<Sprite>(*renderer) && !std::holds_alternative<Label>(*renderer) &&
           !std::holds_alternative<Mask>(*renderer);
}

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
    for (const auto& node : scene.nodes) {
        if (node->documentNode == noNode) continue;
        const Node& saved = document[node->documentNode];
        if (node->props() == nullptr && hasOtherRenderer(saved)) node->extra().interruptsPasses = true;
        const Script* layers = findLayers(saved);
        if (layers == nullptr || !layers->enabled) continue;
        Passes& passes = node->extra().passes.emplace();
        for (const auto& [name, text] : layers->texts) {
            if (name == "passes") passes.starts = text;
            if (name == "rowNames") passes.rows = text;
            if (name == "parts") passes.parts = text;
        }
    }
}

}  // namespace quadshot::ui
