#include "core/ui/setters.h"

#include <tuple>
#include <unordered_set>

#include "core/base/text.h"
#include "core/scene/nodes/creator_particles/creator_particles.h"
#include "core/ui/arrange.h"
#include "core/ui/tiled_map.h"

namespace quadshot::ui {
namespace {

/// A node that is active already has had the size of its Sprite's size mode, and does not get it again.
void keepSizeFromNowOn(Document& document, NodeId id) {
    if (!document.engine->ui.sizesSpritesOnLoad || !document.isActiveInTree(id)) return;
    if (const auto* sprite = document[id].find<Sprite>()) apply(document, id, *sprite);
    document[id].pinned.size = true;
}

ToggleContainer* containerOf(Document& document, NodeId parent) {
    return parent != noNode ? document[parent].find<ToggleContainer>() : nullptr;
}

template <std::size_t... Types>
std::vector<Component> newComponents(std::index_sequence<Types...> /*types*/) {
    std::vector<Component> all{Component(std::in_place_index<Types>)...};
    std::erase_if(all, [](const Component& each) {
        return std::holds_alternative<NodeClass>(each) || std::holds_alternative<Script>(each) ||
               std::holds_alternative<Undrawn>(each);
    });
    return all;
}

const std::vector<Component>& newComponents() {
    static const std::vector<Component> all = newComponents(std::make_index_sequence<std::variant_size_v<Component>>());
    return all;
}

/// The types have Creator 2's defaults, and this gives what else the engine does for a new component.
void initialize(Node& node, Component& added, const EngineProfile::Ui& rules) {
    if (auto* particles = std::get_if<ParticleSystem>(&added))
        particles->config = std::make_shared<ParticleConfig>(creatorParticleDefaults());
    if (!rules.needsRenderRoot) return;
    if (auto* camera = std::get_if<Camera>(&added)) {
        camera->alignsWithScreen = false;
        camera->fitsViewport = true;
        return;
    }
    if (auto* richText = std::get_if<RichText>(&added)) {
        richText->color = white;
        richText->underline = 2;
    }
    node.hasColor = node.hasColor || (node.renderer() == &added && !std::holds_alternative<Mask>(added));
}

}  // namespace

bool isSameFrame(const FrameAsset* one, const FrameAsset* other) {
    const auto identityOf = [](const FrameAsset& frame) {
        return std::tie(frame.image->file, frame.image->standIn, frame.layout.rect, frame.layout.rotated,
                        frame.layout.offset, frame.layout.sourceSize, frame.topLeftCaps, frame.bottomRightCaps,
                        frame.flipped);
    };
    return one != nullptr && other != nullptr && identityOf(*one) == identityOf(*other);
}

bool setContentSize(Document& document, NodeId id, Vec2 size) {
    if (!document[id].hasBox) return false;
    keepSizeFromNowOn(document, id);
    document[id].size = size;
    return true;
}

void setOpacity(Document& document, NodeId id, std::uint8_t opacity) {
    Node& node = document[id];
    if (!document.engine->ui.hasOpacityComponent) {
        node.color.a = opacity;
        return;
    }
    if (node.findAny<Opacity>() == nullptr) node.components.emplace_back(Opacity());
    node.findAny<Opacity>()->value = opacity;
    node.findAny<Opacity>()->enabled = true;
}

bool setColor(Document& document, NodeId id, Color color) {
    Node& node = document[id];
    const EngineProfile::Ui& rules = document.engine->ui;
    auto* richText = node.findAny<RichText>();
    if (richText != nullptr && richText->color) richText->color = color;
    if (!node.hasColor) return richText != nullptr;
    node.color = {color.r, color.g, color.b, rules.hasOpacityComponent ? color.a : node.color.a};
    node.pinned.color = !rules.buttonsActLast;
    return true;
}

bool setText(Document& document, NodeId id, const std::string& text) {
    Node& node = document[id];
    if (auto* editBox = node.findAny<EditBox>()) {
        const std::u32string characters = toCodePoints(text);
        editBox->text = toUtf8(characters.substr(
            0, editBox->maxLength < 0 ? characters.size() : static_cast<std::size_t>(editBox->maxLength)));
        apply(document, id, *editBox);
        return true;
    }
    auto* richText = node.findAny<RichText>();
    Label* label = richText != nullptr ? &richText->label : node.findAny<Label>();
    if (label != nullptr) label->text = text;
    return label != nullptr;
}

bool setSpriteFrame(Document& document, NodeId id, const AssetRef<FrameAsset>& frame) {
    auto* sprite = document[id].findAny<Sprite>();
    if (sprite == nullptr) return false;
    if (isSameFrame(sprite->frame.asset.get(), frame.asset.get())) return true;
    sprite->frame = frame;
    if (sprite->sizeMode != Sprite::SizeMode::Custom) document[id].pinned.size = false;
    apply(document, id, *sprite);
    return true;
}

bool setProgress(Document& document, NodeId id, float progress) {
    auto* slider = document[id].findAny<Slider>();
    auto* progressBar = document[id].findAny<ProgressBar>();
    if (slider != nullptr) slider->progress = progress;
    if (progressBar != nullptr) {
        progressBar->progress = progress;
        if (progressBar->bar != noNode) keepSizeFromNowOn(document, progressBar->bar);
        apply(document, id, *progressBar);
    }
    return slider != nullptr || progressBar != nullptr;
}

bool setChecked(Document& document, NodeId id, bool checked) {
    auto* toggle = document[id].findAny<Toggle>();
    if (toggle == nullptr) return false;
    const ToggleContainer* container = containerOf(document, document[id].parent);
    if (container != nullptr && !checked && !container->allowsSwitchOff) return true;
    if (container != nullptr && checked) {
        for (const NodeId sibling : document[document[id].parent].children) {
            if (auto* other = document[sibling].find<Toggle>(); other != nullptr && other != toggle)
                turnToggle(document, *other, false);
        }
    }
    turnToggle(document, *toggle, checked);
    return true;
}

bool setInteractable(Document& document, NodeId id, bool interactable) {
    auto* button = document[id].findAny<Button>();
    if (button == nullptr) return false;
    const bool changes = std::exchange(button->interactable, interactable) != interactable;
    if (!changes || document.engine->ui.buttonsActLast) return true;

    const NodeId target = button->target != noNode ? button->target : id;
    document[target].pinned.color = document[target].pinned.color && button->transition != Button::Transition::Color;
    const AssetRef<FrameAsset>& frame = interactable ? button->normalFrame : button->disabledFrame;
    if (button->transition == Button::Transition::Sprite && frame.asset) setSpriteFrame(document, target, frame);
    apply(document, id, *button);
    return true;
}

bool setTileMap(Document& document, NodeId id, const AssetRef<TileMapAsset>& map) {
    auto* tiledMap = document[id].findAny<TiledMap>();
    if (tiledMap == nullptr) return false;
    tiledMap->map = map;
    buildTiledMap(document, id);
    return true;
}

bool addComponent(Document& document, NodeId id, const std::string& name, const FilePosition& at) {
    Node& node = document[id];
    const auto isNamed = [&](const Component& each) { return typeNameOf(each.index()) == name; };
    if (name.find('.') != std::string::npos) {
        Undrawn undrawn;
        undrawn.origin.object = at;
        undrawn.type = name;
        undrawn.reason = name + " is not drawn";
        node.components.emplace_back(std::move(undrawn));
        return true;
    }
    const auto type = std::ranges::find_if(newComponents(), isNamed);
    if (type == newComponents().end() && name != "UITransform") return false;
    if (type != newComponents().end() && std::ranges::none_of(node.components, isNamed)) {
        Component& added = node.components.emplace_back(*type);
        std::visit([&](ComponentBase& base) { base.origin.object = at; }, added);
        initialize(node, added, document.engine->ui);
        // In Creator 3, a renderer on a Mask's node is its shape, and does not take its place.
        if (document.engine->ui.needsRenderRoot)
            std::stable_partition(node.components.begin(), node.components.end(),
                                  [](const Component& each) { return !std::holds_alternative<Mask>(each); });
    }
    // Nearly every component of Creator 3 brings a UITransform with it.
    if (!node.hasBox && name != "Camera" && name != "Animation" && name != "UIOpacity") {
        node.hasBox = true;
        node.size = Vec2(100);
    }
    return true;
}

std::vector<std::string_view> addableComponents() {
    std::vector<std::string_view> names{"UITransform"};
    for (const Component& each : newComponents()) names.push_back(typeNameOf(each.index()));
    return names;
}

void noteOrigin(Node& node, const Property& property, const FilePosition& at) {
    const auto note = [&](Origin& origin) {
        for (const std::string_view member : property.members) {
            std::erase_if(origin.values, [&](const auto& each) { return each.first == member; });
            origin.values.emplace_back(member, at);
        }
    };
    if (!property.component) return note(node.origin);
    Component& component = *std::ranges::find(node.components, *property.component, &Component::index);
    std::visit([&](ComponentBase& base) { note(base.origin); }, component);
    if (auto* richText = std::get_if<RichText>(&component)) note(richText->label.origin);
}

void hold(Document& document, NodeId id, const Property& property, const PropertyValue& value) {
    Node& node = document[id];
    std::erase_if(node.held, [&](const auto& each) { return each.first == &property; });
    node.held.emplace(std::ranges::find_if(node.held, [&](const auto& each) { return each.first > &property; }),
                      &property, value);
    // Which nodes take part in layout is settled before it runs, and so is the size of a sprite.
    node.pinned.active = node.pinned.active || property.name == "active";
    node.pinned.size = node.pinned.size || property.name == "contentSize";
}

bool restoreHeld(Document& document, NodeId id) {
    bool hasChanged = false;
    for (const auto& [property, value] : document[id].held) {
        if (property->get(document, id) == value) continue;
        property->set(document, id, value);
        hasChanged = true;
    }
    return hasChanged;
}

void stopRecordedClips(Document& document) {
    if (!document.engine->ui.recordsClipsAsValues) return;
    for (NodeId id = 0; id < document.size(); ++id) {
        for (Component& component : document[id].components) {
            if (auto* animation = std::get_if<Animation>(&component)) animation->playing = {};
        }
    }
}

void reveal(Document& document, NodeId id) {
    for (; id != noNode; id = document[id].parent) document[id].active = document[id].pinned.active = true;
}

void settleToggles(Document& document, NodeId parent, std::span<const NodeId> newcomers) {
    const ToggleContainer* container = containerOf(document, parent);
    if (container == nullptr) return;
    const std::unordered_set<NodeId> isNew(newcomers.begin(), newcomers.end());
    const bool hadChoice = std::ranges::any_of(document[parent].children, [&](NodeId child) {
        const auto* toggle = document[child].find<Toggle>();
        return toggle != nullptr && toggle->checked && !isNew.contains(child);
    });
    for (const NodeId id : newcomers) {
        if (auto* toggle = document[id].find<Toggle>(); toggle != nullptr && hadChoice)
            turnToggle(document, *toggle, false);
    }
    apply(document, parent, *container);
}

}  // namespace quadshot::ui
