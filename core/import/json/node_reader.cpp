#include "core/import/json/node_reader.h"

#include <algorithm>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/import/settings.h"
#include "core/runtime/action_reader.h"
#include "core/runtime/components.h"
#include "core/scene/node_paths.h"
#include "core/scene/nodes/node_types.h"
#include "core/scene/nodes/sprite/sprite.h"

namespace quadshot {
namespace {

Repetition readRepetition(const Value& value) {
    Fields fields(value);
    Repetition repeat;
    const Value count = fields.need("count");
    limits::nodes.check(count.json().number(), count.location());
    repeat.count = count.integer(0);
    repeat.columns = fields.integer("columns", std::max(repeat.count, 1), 1);
    fields.read("step", repeat.step, &Value::vec2);
    fields.read("rowStep", repeat.rowStep, &Value::vec2);
    fields.finish("repeat");
    return repeat;
}

void readTransform(Fields& fields, Transform& transform) {
    fields.object().attempt([&] { readPosition(fields, transform.position); });
    fields.read("anchorPoint", transform.anchor, &Value::vec2);
    fields.read("contentSize", transform.contentSize, &Value::extent);
    fields.read("scale", transform.scale, &Value::scale);
    fields.read("rotation3D", transform.rotation, &Value::vec3);
    transform.rotation.z = fields.number("rotation", transform.rotation.z);
    fields.read("skew", transform.skew, &Value::vec2);
}

void readCommonKeys(Fields& fields, NodeDescription& node) {
    fields.read("name", node.name, &Value::text);
    readTransform(fields, node.transform);
    fields.read("normalizedPosition", node.normalizedPosition, &Value::vec2);
    node.localZ = fields.integer("localZOrder", 0);
    node.globalZ = fields.number("globalZOrder", 0);
    node.visible = fields.flag("visible", true);
    const int opacity = fields.integer("opacity", node.color.a, 0, 255);
    fields.read("color", node.color, &Value::color);
    node.color.a = static_cast<std::uint8_t>(opacity);
    node.cascadeOpacity = fields.flag("cascadeOpacity");
    node.cascadeColor = fields.flag("cascadeColor");
    fields.read("cameraMask", node.cameraMask, &Value::bitMask);
    fields.read("repeat", node.repeat, readRepetition);
    fields.read("renderRoot", node.renderRoot, [](const Value& order) { return order.integer(0); });
    node.sortingOrder = fields.integer("sortingOrder", 0);
    node.reservedVertices = fields.integer("reservedVertices", 0, 0);
    node.layered = fields.flag("layeredBatching");
    if (fields.find("bone")) fields.read("bone", node.extra().bone, &Value::text);
    if (fields.find("budget")) fields.read("budget", node.extra().budget, readBudget);
    if (fields.find("vertexBuffer"))
        fields.read("vertexBuffer", node.extra().vertexBuffer, [](const Value& number) { return number.integer(0); });
    for (const auto& [key, member] :
         {std::pair("passes", &Passes::starts), {"rowNames", &Passes::rows}, {"parts", &Passes::parts}}) {
        if (!fields.find(key)) continue;
        std::optional<Passes>& passes = node.extra().passes;
        fields.read(key, (passes ? *passes : passes.emplace()).*member, &Value::text);
    }
    if (fields.flag("interruptsPasses")) node.extra().interruptsPasses = true;
    if (fields.find("skipped")) fields.read("skipped", node.extra().skipped, &Value::text);
}

}  // namespace

NodeReader::NodeReader(SceneDescription& scene, SceneAssets& assets, ParseContext& context,
                       const std::optional<Value>& templates)
    : scene_(scene), assets_(assets), context_(context) {
    if (!templates) return;
    for (const auto& entry : templates->entries()) templates_.insert(entry);
}

NodeDescription& NodeReader::readTop(const Value& value, std::string_view step) {
    context_.nodePath.assign(step.empty() ? 0 : 1, "");
    NodeDescription* top = &read(value, std::string(step));
    context_.nodePath.clear();
    if (!step.empty() && top->repeat.count > 1) {
        value.warn(Warning::IgnoredKey, R"(the engine has only one notification node; put "repeat" on a child of it)");
        top->repeat = {};
    }
    if (top->repeat.count != 1) {
        // The copies need a parent, which stands for the running scene.
        NodeDescription& holder = scene_.addNode(top->writtenAt);
        holder.transform.contentSize = scene_.size.vector();
        holder.children.push_back(top);
        top = finished_.emplace_back(&holder);
    }
    if (!step.empty()) top->name = step;
    top->isAttachment = !step.empty();
    return *top;
}

void NodeReader::failWithCycle(const Value& at, const std::string& name) const {
    std::vector<std::string> cycle(std::ranges::find(openTemplates_, name), openTemplates_.end());
    if (cycle.size() < 2 || cycle.back() != name) cycle.push_back(name);
    at.fail("the templates form a cycle: " + shortened(joined(cycle, " -> ")));
}

void NodeReader::applyTemplates(Fields& fields) {
    const auto outer = std::ssize(openTemplates_);
    for (std::optional<Value> name = fields.find("template"); name;) {
        const auto found = templates_.find(name->text());
        if (found == templates_.end()) {
            std::vector<std::string_view> names;
            for (const auto& entry : templates_) names.emplace_back(entry.first);
            name->fail("no template " + inQuotes(name->text()) + didYouMean(name->text(), names));
        }
        if (std::count(openTemplates_.begin() + outer, openTemplates_.end(), found->first) > 0)
            failWithCycle(*name, found->first);
        openTemplates_.push_back(found->first);
        const auto chain = static_cast<double>(std::ssize(openTemplates_) - outer);
        if (!limits::templateChain.allows(chain)) limits::templateChain.refuse(chain, name->location());
        fields.inherit(found->second);
        name = Fields(found->second).find("template");
    }
}

const Json& NodeReader::peek(const Json& node, std::string_view key) const {
    const Json* at = &node;
    for (int steps = 0; !at->has(key) && limits::templateChain.allows(steps); ++steps) {
        const auto next = templates_.find((*at)["template"].text());
        if (next == templates_.end()) break;
        at = &next->second.json();
    }
    return (*at)[key];
}

NodeDescription& NodeReader::read(const Value& value, std::string step) {
    context_.nodePath.push_back(std::move(step));
    if (!limits::treeDepth.allows(static_cast<double>(context_.nodePath.size())))
        limits::treeDepth.check(context_.nodePath.size(), value.location());
    // Only a template's nodes can be met twice.
    NodeDescription* once = nullptr;
    const bool isShared = !openTemplates_.empty();
    const bool isNew = !isShared || !known_.contains(&value.json());
    NodeDescription*& node = isShared ? known_[&value.json()] : once;
    if (!isNew && node == nullptr) failWithCycle(value, openTemplates_.back());
    if (isNew) {
        const std::size_t outerTemplates = openTemplates_.size();
        NodeDescription& made = scene_.addNode(value.json().position);
        value.attempt([&] { readNew(value, made); });
        openTemplates_.resize(outerTemplates);
        node = finished_.emplace_back(&made);
    }
    context_.nodePath.pop_back();
    return *node;
}

void NodeReader::readNew(const Value& value, NodeDescription& node) {
    Fields fields(value);
    // Without its template, or after an error in its type's keys, a node's keys would look missing or unknown.
    const bool hasAllKeys = value.attempt([&] { applyTemplates(fields); });
    const bool hasType = hasAllKeys && value.attempt([&] { readType(fields, node); });
    readCommonKeys(fields, node);
    readBehaviour(fields, node, hasType);
    if (const auto children = fields.find("children")) children->attempt([&] { readChildren(*children, node); });
    if (hasType) fields.finish(node.traits().type);
}

void NodeReader::readChildren(const Value& list, NodeDescription& parent) {
    const std::vector<Value> children = list.list();
    std::vector<std::string_view> labels;
    std::vector<int> copies;
    for (const Value& child : children) {
        const std::string& name = peek(child.json(), "name").text();
        const std::string& type = peek(child.json(), "type").text();
        const std::string_view label = name.empty() ? type : name;
        labels.push_back(label.empty() ? "Node" : label);
        copies.push_back(peek(child.json(), "repeat")["count"].integer(1));
    }
    std::vector<std::string> steps = pathSteps(labels, copies);
    for (std::size_t i = 0; i < children.size(); ++i)
        parent.children.push_back(&read(children[i], std::move(steps[i])));
}

void NodeReader::readType(Fields& fields, NodeDescription& node) {
    const auto readContent = [&](const Value& list, NodeDescription& holder) {
        context_.nodePath.push_back(holder.name);
        readChildren(list, holder);
        context_.nodePath.pop_back();
    };
    const auto readAttachment = [&](const Value& value, std::string_view step) -> NodeDescription& {
        NodeDescription& attached = read(value, std::string(step));
        attached.name = step;
        attached.isAttachment = true;
        return attached;
    };
    std::vector<NodeDescription*> added;
    const auto addChild = [&](std::string name) -> NodeDescription& {
        NodeDescription& child = scene_.addNode(node.writtenAt);
        child.name = std::move(name);
        child.isImplicit = true;
        node.children.push_back(&child);
        return *added.emplace_back(&child);
    };
    if (const auto type = fields.find("type"))
        type->lookUp(nodeTypes())({fields, node, assets_, readContent, readAttachment, addChild});
    finished_.insert(finished_.end(), added.begin(), added.end());
}

void NodeReader::readBehaviour(Fields& fields, NodeDescription& node, bool hasType) {
    for (const Value& value : fields.list("actions")) {
        const auto findFrame = [&](const std::optional<Value>& name) {
            const auto* sprite = node.as<SpriteProps>();
            if (!hasType) throw FollowOnError(value.location(), "the node's type is not known");
            if (sprite == nullptr) value.fail("only a Sprite can run Animate");
            return node.extra().frames.emplace_back(name ? &assets_.frame(*name) : &assets_.keep(sprite->frame));
        };
        value.attempt([&] {
            Fields action(value);
            node.extra().actions.push_back(readAction({action, 1 / scene_.playback.fps, findFrame}));
        });
    }
    for (const Value& value : fields.list("components"))
        value.attempt([&] { node.extra().components.push_back(std::make_shared<Component>(readComponent(value))); });
}

}  // namespace quadshot
