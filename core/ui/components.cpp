#include "core/ui/components.h"

#include <algorithm>

namespace quadshot::ui {

AssetRef<ClipAsset> Animation::clipNamed(std::string_view name) const {
    const auto found =
        std::ranges::find_if(clips, [&](const auto& clip) { return clip.asset && clip.asset->name == name; });
    return found != clips.end() ? *found : AssetRef<ClipAsset>();
}

const ComponentBase& baseOf(const Component& component) {
    return std::visit([](const ComponentBase& base) -> const ComponentBase& { return base; }, component);
}

std::string_view typeNameOf(std::size_t type) {
    constexpr std::array<std::string_view, std::variant_size_v<Component>> names{"Sprite",
                                                                                 "Label",
                                                                                 "Skeleton",
                                                                                 "ArmatureDisplay",
                                                                                 "Mask",
                                                                                 "Graphics",
                                                                                 "Canvas",
                                                                                 "Camera",
                                                                                 "Widget",
                                                                                 "Layout",
                                                                                 "Button",
                                                                                 "Slider",
                                                                                 "ScrollView",
                                                                                 "ScrollBar",
                                                                                 "PageView",
                                                                                 "PageViewIndicator",
                                                                                 "ProgressBar",
                                                                                 "Toggle",
                                                                                 "ToggleContainer",
                                                                                 "EditBox",
                                                                                 "RichText",
                                                                                 "UIOpacity",
                                                                                 "RenderRoot2D",
                                                                                 "Sorting2D",
                                                                                 "ParticleSystem",
                                                                                 "MotionStreak",
                                                                                 "TiledMap",
                                                                                 "TiledLayer",
                                                                                 "TiledObjectGroup",
                                                                                 "Animation",
                                                                                 "Class",
                                                                                 "Script",
                                                                                 "Other"};
    static_assert(!names.back().empty(), "each component needs a name");
    return names.at(type);
}

std::string nameOf(const Component& component) {
    // Nearly every root is a Canvas.
    if (std::holds_alternative<RenderRoot>(component)) return "Canvas";
    if (const auto* script = std::get_if<Script>(&component)) return script->name;
    if (const auto* nodeClass = std::get_if<NodeClass>(&component)) return nodeClass->name;
    const auto* undrawn = std::get_if<Undrawn>(&component);
    if (undrawn != nullptr && undrawn->type.find('.') != std::string::npos)
        return undrawn->type.substr(undrawn->type.starts_with("cc.") ? 3 : 0);
    return std::string(typeNameOf(component.index()));
}

}  // namespace quadshot::ui
