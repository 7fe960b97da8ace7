#include "core/import/state/properties.h"

#include <fmt/core.h>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/import/state/skeleton_properties.h"
#include "core/ui/setters.h"

namespace quadshot::state {
namespace {

using Wish = Wishes::Property;

/// The item of a list that falls to this copy, or the value itself if it is no such list.
Value itemFor(const Value& value, CopyNumber copy, std::string_view key) {
    const Json::Array& items = value.json().items();
    const bool isOneColor = key == "color" && !items.empty() && items[0].isNumber();
    if (!value.json().isArray() || isOneColor) return value;
    if (!copy) value.fail(inQuotes(key) + R"( can be a list only inside "each", where each copy takes the next item)");
    if (items.empty()) value.failExpecting("a value, or a list of one or more");
    return {items[static_cast<std::size_t>(*copy) % items.size()], value.context(), key};
}

/// Returns false if the node has no Animation. A name that none of its clips has is an error at `value`.
bool setClip(ui::Node& node, const std::string& name, const Value& value) {
    auto* animation = node.findAny<ui::Animation>();
    if (animation == nullptr) return false;
    std::vector<std::string_view> names;
    for (const auto& clip : animation->clips) {
        if (!clip.asset) continue;
        if (clip.asset->name == name) {
            animation->playing = clip;
            return true;
        }
        names.push_back(clip.asset->name);
    }
    value.fail(fmt::format("its {} has no clip {}{}", node.find<ui::NodeClass>() != nullptr ? "timeline" : "Animation",
                           inQuotes(name), suggestAmong(name, names)));
}

}  // namespace

void Progress::spend(double amount, const Value& step) {
    work += amount;
    if (!limits::stateWork.allows(work)) limits::stateWork.refuse(work, step.location());
}

std::string textFor(const Value& value, CopyNumber copy) {
    const std::string written = value.json().isNumber() ? fmt::format("{}", value.json().number()) : value.text();
    std::string text;
    for (std::string_view rest = written; !rest.empty();) {
        const bool isNumber = copy && (rest.starts_with("{i}") || rest.starts_with("{n}"));
        text += isNumber ? std::to_string(*copy + (rest[1] == 'n' ? 1 : 0)) : std::string(1, rest[0]);
        rest.remove_prefix(isNumber ? 3 : 1);
    }
    return text;
}

struct PropertySetter::Property {
    std::string_view key;
    /// Returns whether the node has a component for it.
    bool (PropertySetter::*set)(NodeId, const Value&);
    /// Those components, for the message.
    std::string_view needs = {};
    bool cycles = false;
};

std::span<const PropertySetter::Property> PropertySetter::properties() {
    // In this order, so that nothing in a step undoes another part of it.
    static constexpr auto all = std::to_array<Property>({
        {"name", &PropertySetter::setName, "", true},
        {"active", &PropertySetter::setActive, "", true},
        {"interactable", &PropertySetter::setInteractable, "a Button or a Toggle", true},
        {"sprite", &PropertySetter::setSprite, "a Sprite", true},
        {"text", &PropertySetter::setText, "a Label, a RichText or an EditBox", true},
        {"position", &PropertySetter::setPosition},
        {"contentSize", &PropertySetter::setContentSize, "a UITransform"},
        {"scale", &PropertySetter::setScale},
        {"angle", &PropertySetter::setAngle},
        {"color", &PropertySetter::setColor, "a Sprite, a Label or a RichText", true},
        {"opacity", &PropertySetter::setOpacity, "", true},
        {"progress", &PropertySetter::setProgress, "a ProgressBar or a Slider", true},
        {"checked", &PropertySetter::setChecked, "a Toggle", true},
        {"page", &PropertySetter::setPage, "a PageView"},
        {"scroll", &PropertySetter::setScroll, "a ScrollView"},
        {"skin", &PropertySetter::setSkin, "a Skeleton", true},
        {"play", &PropertySetter::setPlay, "an Animation, a Skeleton, an ArmatureDisplay or a timeline", true},
    });
    return all;
}

int PropertySetter::set(Fields& step, std::span<const NodeId> nodes, CopyNumber copy) {
    copy_ = copy;
    int named = 0;
    for (const Property& property : properties()) {
        const std::optional<Value> written = step.find(property.key);
        if (!written) continue;
        ++named;
        const Value value = property.cycles ? itemFor(*written, copy, property.key) : *written;
        progress_.spend(static_cast<double>(nodes.size() * (1 + value.json().text().size())), value);
        bool isTaken = nodes.empty();
        for (const NodeId id : nodes) isTaken = (this->*property.set)(id, value) || isTaken;
        if (isTaken) continue;
        const std::string first = document_.pathOf(nodes[0]);
        value.fail(fmt::format("{} needs {}, which {}", inQuotes(property.key), property.needs,
                               nodes.size() == 1 ? first + " does not have"
                                                 : fmt::format("neither {} nor any other node that fits has", first)));
    }
    return named;
}

void PropertySetter::wish(NodeId id, Wishes::Property property, const Value& value, std::optional<double> wanted) {
    progress_.wishes.add(document_, id, property, {file_, value.json().position}, wanted);
}

bool PropertySetter::setName(NodeId id, const Value& value) {
    document_[id].name = textFor(value, copy_);
    return true;
}

bool PropertySetter::setActive(NodeId id, const Value& value) {
    document_[id].active = value.boolean();
    wish(id, Wish::Active, value);
    return true;
}

bool PropertySetter::setPosition(NodeId id, const Value& value) {
    document_[id].position = value.vec2Or3(document_[id].position.z);
    for (const Wish axis : {Wish::X, Wish::Y}) wish(id, axis, value);
    return true;
}

bool PropertySetter::setScale(NodeId id, const Value& value) {
    document_[id].scale = Vec3(Vec2(value.scale()), document_[id].scale.z);
    return true;
}

bool PropertySetter::setAngle(NodeId id, const Value& value) {
    document_[id].angles = Vec3(0, 0, value.number());
    return true;
}

bool PropertySetter::setContentSize(NodeId id, const Value& value) {
    if (!ui::setContentSize(document_, id, value.vec2())) return false;
    for (const Wish side : {Wish::Width, Wish::Height}) wish(id, side, value);
    return true;
}

bool PropertySetter::setOpacity(NodeId id, const Value& value) {
    ui::setOpacity(document_, id, toChannel(value.number(0, 255)));
    return true;
}

bool PropertySetter::setColor(NodeId id, const Value& value) {
    if (!ui::setColor(document_, id, value.color())) return false;
    wish(id, Wish::Color, value);
    return true;
}

bool PropertySetter::setText(NodeId id, const Value& value) {
    return ui::setText(document_, id, textFor(value, copy_));
}

const ui::AssetRef<ui::FrameAsset>& PropertySetter::frameNamed(const Value& value) {
    const std::string written = textFor(value, copy_);
    if (const auto known = frames_.find(written); known != frames_.end()) return known->second;
    const Path folder = request_.file.parent_path();
    const Path whole = request_.store.files().join(folder, written);
    // A file's own name may have a # in it.
    const std::size_t mark = request_.store.isInsideRoot(whole) && request_.store.files().exists(whole)
                                 ? std::string::npos
                                 : written.rfind('#');
    const Path file = request_.store.locate(folder, written.substr(0, mark), value.location());
    ui::AssetRef<ui::FrameAsset> frame =
        opened_.editor->readFrame({file, request_.flags, request_.config, request_.store, request_.diagnostics},
                                  mark != std::string::npos ? written.substr(mark + 1) : "");
    if (!frame.asset) value.fail(frame.problem.value().message);
    return frames_[written] = std::move(frame);
}

bool PropertySetter::setSprite(NodeId id, const Value& value) {
    if (!ui::setSpriteFrame(document_, id, frameNamed(value))) return false;
    for (const Wish side : {Wish::Width, Wish::Height}) progress_.wishes.withdraw(id, side);
    wish(id, Wish::Sprite, value);
    return true;
}

bool PropertySetter::setProgress(NodeId id, const Value& value) {
    return ui::setProgress(document_, id, value.number());
}

bool PropertySetter::setChecked(NodeId id, const Value& value) {
    if (!ui::setChecked(document_, id, value.boolean())) return false;
    const NodeId parent = document_[id].parent;
    if (parent != noNode && value.boolean() && document_[parent].find<ui::ToggleContainer>() != nullptr) {
        progress_.spend(static_cast<double>(document_[parent].children.size()), value);
        for (const NodeId sibling : document_[parent].children) progress_.wishes.withdraw(sibling, Wish::Checked);
    }
    wish(id, Wish::Checked, value, value.boolean() ? 1 : 0);
    return true;
}

bool PropertySetter::setInteractable(NodeId id, const Value& value) {
    return ui::setInteractable(document_, id, value.boolean());
}

bool PropertySetter::setSkin(NodeId id, const Value& value) {
    return setSkeletonSkin(document_[id], textFor(value, copy_), value, request_.store);
}

bool PropertySetter::setPlay(NodeId id, const Value& value) {
    const std::string name = textFor(value, copy_);
    return setSkeletalAnimation(document_[id], name, value, request_.store) || setClip(document_[id], name, value);
}

bool PropertySetter::setPage(NodeId id, const Value& value) {
    if (!ui::propertyNamed("page").set(document_, id, {glm::dvec4(value.integer(0))})) return false;
    wish(id, Wish::Page, value, value.integer(0));
    return true;
}

bool PropertySetter::setScroll(NodeId id, const Value& value) {
    return ui::propertyNamed("scroll").set(document_, id, {glm::dvec4(value.vec2(), 0, 0)});
}

}  // namespace quadshot::state
