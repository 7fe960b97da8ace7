#include "core/import/state/steps.h"

#include <limits>
#include <set>

#include <fmt/core.h>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/ui/graft.h"
#include "core/ui/node_index.h"
#include "core/ui/node_pattern.h"
#include "core/ui/setters.h"

namespace quadshot::state {
namespace {

/// Estimates the bytes that a copy of the node takes beyond its fixed size.
double weightOf(const ui::Node& node) {
    std::size_t weight = node.name.size() + node.problems.size();
    for (const ui::Component& component : node.components) {
        constexpr std::size_t ofAnyComponent = 32;
        weight += ofAnyComponent;
        if (const auto* label = std::get_if<ui::Label>(&component)) weight += label->text.size();
        if (const auto* richText = std::get_if<ui::RichText>(&component)) weight += richText->label.text.size();
        if (const auto* editBox = std::get_if<ui::EditBox>(&component)) weight += editBox->text.size();
        if (const auto* animation = std::get_if<ui::Animation>(&component))
            weight += ofAnyComponent * animation->clips.size();
        if (const auto* script = std::get_if<ui::Script>(&component)) {
            for (const auto& [name, text] : script->texts) weight += text.size();
        }
    }
    return static_cast<double>(weight);
}

Repetition readRepetition(Fields& step) {
    Repetition repetition{.count = step.integer("count", 1, 0)};
    repetition.columns = step.integer("columns", std::max(repetition.count, 1), 1);
    step.read("step", repetition.step, &Value::vec2);
    step.read("rowStep", repetition.rowStep, &Value::vec2);
    return repetition;
}

/// A key that is misspelt is compared with those that were asked for, so this asks for every property.
void offerProperties(Fields& step) {
    for (const ui::Property& property : ui::allProperties()) {
        step.find(property.name);
        if (!property.shortName.empty()) step.find(property.shortName);
    }
}

std::string textOf(const std::optional<Value>& value) {
    return value ? value->text() : "";
}

class StepRunner {
public:
    StepRunner(OpenedDocument& opened, const ImportRequest& request, NamedAssets& assets, Progress& progress)
        : opened_(opened),
          document_(opened.document),
          request_(request),
          assets_(assets),
          progress_(progress),
          properties_(opened.document, request, assets, progress,
                      [this](const Value& path, const Scope& scope) { return findOne(path, scope); }) {}

    void run(const Value& value, const Scope& scope) {
        constexpr std::array<std::string_view, 6> kinds{"add", "copy", "make", "move", "remove", "node"};
        Fields step(value);
        constexpr double ofAnyStep = 50;
        progress_.spend(ofAnyStep, value);
        const auto given =
            std::ranges::count_if(kinds, [&](std::string_view key) { return step.find(key).has_value(); });
        if (given != 1) {
            std::string hint;
            for (const Json::Member& member : value.json().members())
                hint = hint.empty() && given == 0 ? didYouMean(member.key, kinds) : hint;
            value.fail(R"(a step has exactly one of "add", "copy", "make", "move", "remove" and "node")" + hint);
        }
        // A step that is passed over has had its warning, and its keys have not been read.
        if (!runKind(step, scope, textOf(step.find("id")))) {
            // The engine would draw what it adds, so no check may pass without that.
            for (const char* kind : {"add", "copy", "make"}) {
                if (const auto name = step.find(kind))
                    document_[ui::Document::top].problems.push_back(
                        {Warning::Skipped, inQuotes(textFor(*name, {})) + " could not be added",
                         properties_.positionOf(*name)});
            }
            return;
        }
        if (step.hasUnaskedKeys()) offerProperties(step);
        step.finish("a step");
    }

private:
    /// `fileId` is that of the node which the step acts on or adds to. Returns whether the step's nodes were found.
    bool runKind(Fields& step, const Scope& scope, const std::string& fileId) {
        const auto parentOr = [&](NodeId fallback, const std::string& id) {
            return fallback == noNode || step.find("to") ? findOne(step.need("to"), scope, id) : fallback;
        };
        const NodeId usualParent = scope.root != ui::Document::top ? scope.root : noNode;
        if (const auto file = step.find("add")) {
            const auto [from, original] = findOriginal(*file, step.find("part"), textOf(step.find("partId")));
            const NodeId parent = from != nullptr ? parentOr(usualParent, fileId) : noNode;
            if (parent != noNode) insertCopies(step, scope, *from, original, parent);
            return parent != noNode;
        }
        if (const auto name = step.find("make")) {
            const NodeId parent = parentOr(usualParent, fileId);
            if (parent != noNode) insertCopies(step, scope, newNode(*name, scope, parent), ui::Document::top, parent);
            return parent != noNode;
        }
        if (const auto path = step.find("copy")) {
            const NodeId original = findOne(*path, scope, fileId);
            if (original == ui::Document::top) path->fail("the scene itself cannot be copied");
            const NodeId parent = original != noNode ? parentOr(document_[original].parent, "") : noNode;
            if (parent != noNode) insertCopies(step, scope, document_, original, parent);
            return parent != noNode;
        }
        if (const auto path = step.find("move")) {
            const NodeId moved = findOne(*path, scope, fileId);
            const NodeId parent = moved != noNode ? parentOr(document_[moved].parent, "") : noNode;
            if (parent != noNode) moveNode(step, scope, moved, parent);
            return parent != noNode;
        }
        if (const auto path = step.find("remove")) return remove(*path, scope, fileId);
        return change(step, scope, findAll(step.need("node"), scope, fileId));
    }

    std::vector<NodeId> findAll(const Value& path, const Scope& scope, const std::string& fileId = "") {
        // A path is slow to follow among thousands of siblings.
        if (const NodeId known = scope.root == ui::Document::top ? findInScene(fileId) : noNode; known != noNode)
            return {known};
        return findIn(document_, scope.root, path, fileId, "");
    }

    /// Gives noNode unless the scene has one node with the id, and still has it.
    NodeId findInScene(const std::string& fileId) {
        if (fileId.empty()) return noNode;
        if (!sceneIndex_) sceneIndex_.emplace(document_, ui::Document::top);
        const std::span<const NodeId> found = sceneIndex_->withFileId(fileId);
        NodeId above = found.size() == 1 ? found[0] : noNode;
        while (above != noNode && above != ui::Document::top) above = document_[above].parent;
        return above != noNode ? found[0] : noNode;
    }

    /// `file` names the document in a message, unless it is the opened one.
    std::vector<NodeId> findIn(const ui::Document& document, NodeId root, const Value& path, const std::string& fileId,
                               const std::string& file) {
        const ui::NodePattern pattern(path.text());
        double visited = 0;
        std::vector<NodeId> nodes = pattern.find(document, root, visited);
        progress_.spend(visited + static_cast<double>(path.text().size()), path);
        const std::string missing =
            (file.empty() ? "no node " : inQuotes(file) + " has no node ") + inQuotes(path.text()) + ": ";
        const auto hasId = [&](NodeId id) { return document[id].identity.fileId == fileId; };
        if (!fileId.empty() && !(nodes.size() == 1 && hasId(nodes[0]))) {
            // The node has been renamed or moved in its file, or has got a sibling of its name.
            progress_.spend(static_cast<double>(ui::subtreeOf(document, root).size()), path);
            const ui::NodeIndex index(document, root);
            if (const std::span<const NodeId> found = index.withFileId(fileId); found.size() == 1) return {found[0]};
            if (std::ranges::any_of(nodes, hasId)) {
                std::erase_if(nodes, std::not_fn(hasId));
            } else if (!nodes.empty() && pattern.countsSiblings()) {
                properties_.refuse(path, missing + "it has gone, and another of its name is in its place");
                return {};
            }
        }
        if (nodes.empty()) properties_.refuse(path, missing + pattern.explainMiss(document, root));
        return nodes;
    }

    NodeId findOne(const Value& path, const Scope& scope, const std::string& fileId = "") {
        const std::vector<NodeId> nodes = findAll(path, scope, fileId);
        if (nodes.size() > 1)
            properties_.refuse(path,
                               fmt::format("{} fits {} nodes, but has to fit one, such as {}", inQuotes(path.text()),
                                           nodes.size(), inQuotes(document_.pathOf(nodes[0]))));
        return nodes.size() == 1 ? nodes[0] : noNode;
    }

    /// Gives null, after a warning, if a recording names a file that has gone.
    const ui::Document* documentNamed(const Value& name) {
        if (const auto known = files_.find(name.text()); known != files_.end()) return &known->second;
        if (const Path file = assets_.fileNamed(name.text());
            document_.isLive && request_.store.isInsideRoot(file) && !request_.store.files().exists(file)) {
            properties_.refuse(name, "the project no longer has " + inQuotes(name.text()));
            return nullptr;
        }
        const Path file = assets_.locate(name.text(), name.location());
        const EditorImporter* editor = editorOf(request_.store.files(), file);
        if (editor != opened_.editor)
            name.fail(inQuotes(name.text()) + " is not a prefab of the editor that saved the opened file");
        Settings settings = request_.settings();
        if (document_.isLive) settings.scriptsAsClasses = true;
        ui::Document read = editor->read({file, settings, request_.config, request_.store, request_.diagnostics});
        if (document_.isLive) ui::stopRecordedClips(read);
        return &files_.emplace(name.text(), std::move(read)).first->second;
    }

    /// Gives the document and the node that "add" copies. The document is null if the step is passed over.
    std::pair<const ui::Document*, NodeId> findOriginal(const Value& name, const std::optional<Value>& part,
                                                        const std::string& partId) {
        const ui::Document* from = documentNamed(name);
        if (from == nullptr) return {};
        if (!part) {
            if (!opened_.editor->canBeAdded(*from) || (*from)[ui::Document::top].children.empty())
                name.fail(inQuotes(name.text()) + " is not a prefab");
            return {from, (*from)[ui::Document::top].children[0]};
        }
        const std::vector<NodeId> nodes = findIn(*from, ui::Document::top, *part, partId, name.text());
        if (nodes.size() == 1 && nodes[0] != ui::Document::top) return {from, nodes[0]};
        if (!nodes.empty())
            properties_.refuse(*part, inQuotes(part->text()) + " has to fit one node below the top of its file");
        return {};
    }

    /// Gives a document whose top is a node as `new Node` makes it, but on its parent's layer.
    ui::Document newNode(const Value& name, const Scope& scope, NodeId parent) const {
        ui::Document made(document_.file, *document_.engine);
        if (document_[parent].find<ui::NodeClass>() != nullptr)
            name.fail("only a state of a Creator project can make a node");
        ui::Node& node = made[ui::Document::top];
        node.name = textFor(name, scope.copy);
        node.origin.object = properties_.positionOf(name);
        node.isMade = true;
        node.hasBox = node.hasColor = !document_.engine->ui.needsRenderRoot;
        if (!node.hasBox) node.cameraMask = document_[parent].cameraMask;
        return made;
    }

    bool change(Fields& step, const Scope& scope, std::span<const NodeId> nodes) {
        if (nodes.empty()) return false;
        const std::optional<Value> order = step.find("order");
        const std::vector<Value> ids = step.list("orderIds");
        if (properties_.set(step, nodes, scope) == 0 && !order)
            step.object().warn(Warning::IgnoredKey, "this step sets no property");
        for (const NodeId id : order ? nodes : std::span<const NodeId>()) orderChildren(id, *order, ids);
        return true;
    }

    /// The children that are named take the places that they have among themselves, so the others stay.
    void orderChildren(NodeId parent, const Value& order, std::span<const Value> ids) {
        std::vector<NodeId> named;
        std::set<NodeId> isNamed;
        std::unordered_map<std::string_view, NodeId> byId;
        for (const NodeId child : document_[parent].children) byId.emplace(document_[child].identity.fileId, child);
        const std::vector<Value> paths = order.list();
        for (std::size_t i = 0; i < paths.size(); ++i) {
            const std::string id = i < ids.size() ? ids[i].text() : "";
            for (const NodeId child : !id.empty() && byId.contains(id) ? std::vector{byId[id]}
                                                                       : findIn(document_, parent, paths[i], id, "")) {
                if (document_[child].parent != parent) {
                    properties_.refuse(paths[i], inQuotes(paths[i].text()) + " is not the name of a child");
                } else if (isNamed.insert(child).second) {
                    named.push_back(child);
                }
            }
        }
        auto next = named.begin();
        for (NodeId& child : document_[parent].children) {
            if (isNamed.contains(child)) child = *next++;
        }
        document_[parent].isOrderedByScript = true;
    }

    void moveNode(Fields& step, const Scope& scope, NodeId moved, NodeId parent) {
        for (NodeId above = parent; above != noNode; above = document_[above].parent) {
            if (above == moved) step.need("move").fail("a node cannot be moved into itself");
        }
        if (moved == scope.root) step.need("move").fail("a copy cannot move itself");
        progress_.spend(static_cast<double>(ui::subtreeOf(document_, moved).size() +
                                            document_[document_[moved].parent].children.size()),
                        step.object());
        const std::array nodes{moved};
        ui::detach(document_, nodes);
        attach(step, nodes, parent);
        document_[parent].isOrderedByScript = true;
        properties_.set(step, nodes, scope);
    }

    void attach(Fields& step, std::span<const NodeId> nodes, NodeId parent) {
        auto index = static_cast<std::size_t>(step.integer("index", std::numeric_limits<int>::max(), 0));
        if (const std::string next = textOf(step.find("beforeId")); !next.empty()) {
            // The nodes that earlier steps put there may be copies of it, and come before it.
            const std::vector<NodeId>& children = document_[parent].children;
            for (std::size_t i = 0; i < children.size(); ++i)
                index = document_[children[i]].identity.fileId == next ? i : index;
        }
        progress_.spend(static_cast<double>(document_[parent].children.size()), step.object());
        ui::attach(document_, nodes, parent, index);
        for (const NodeId id : nodes) checkDepth(id, step.object());
        ui::settleToggles(document_, parent, nodes);
    }

    void checkRoomFor(const ui::Document& from, NodeId original, int count, const Value& step) {
        const std::vector<NodeId> nodes = ui::subtreeOf(from, original);
        limits::creatorNodes.check(static_cast<double>(document_.size()) + static_cast<double>(nodes.size()) * count,
                                   step.location());
        for (const NodeId id : nodes) progress_.spend(1 + weightOf(from[id]) * count, step);
    }

    void checkDepth(NodeId root, const Value& step) {
        int depth = 0;
        for (NodeId at = document_[root].parent; at != noNode; at = document_[at].parent) ++depth;
        progress_.spend(depth, step);
        for (std::vector<NodeId> level{root}; !level.empty(); ++depth) {
            std::vector<NodeId> next;
            for (const NodeId id : level)
                next.insert(next.end(), document_[id].children.begin(), document_[id].children.end());
            level = std::move(next);
        }
        if (!limits::treeDepth.allows(depth)) limits::treeDepth.refuse(depth, step.location());
    }

    void insertCopies(Fields& step, const Scope& scope, const ui::Document& from, NodeId original, NodeId parent) {
        const Repetition repetition = readRepetition(step);
        const std::vector<Value> below = step.list("steps");
        const std::vector<Value> each = step.list("each");
        checkRoomFor(from, original, repetition.count, step.object());
        std::vector<NodeId> copies;
        for (int number = 0; number < repetition.count; ++number) {
            const NodeId copy = copies.emplace_back(ui::copySubtree(document_, from, original));
            for (NodeId id = copy; id < document_.size(); ++id) document_[id].usedAt = step.object().json().position;
            document_[copy].active = true;
        }
        properties_.set(step, copies, scope);
        for (int number = 0; number < repetition.count; ++number) {
            const NodeId copy = copies[static_cast<std::size_t>(number)];
            shift(copy, repetition.offsetOf(number), step);
            for (const Value& inner : below) run(inner, {copy, scope.copy});
            for (const Value& inner : each) run(inner, {copy, number});
        }
        attach(step, copies, parent);
    }

    void shift(NodeId copy, Vec2 offset, Fields& step) {
        document_[copy].position += Vec3(offset, 0);
        if (offset == Vec2(0) || document_.isLive) return;
        const ui::FilePosition at = properties_.positionOf(step.find("step").value_or(step.object()));
        progress_.wishes.withdraw(copy, ui::propertyNamed("position"));
        if (offset.x != 0) progress_.wishes.add(document_, copy, ui::propertyNamed("x"), at);
        if (offset.y != 0) progress_.wishes.add(document_, copy, ui::propertyNamed("y"), at);
    }

    bool remove(const Value& path, const Scope& scope, const std::string& fileId) {
        const std::vector<NodeId> nodes = findAll(path, scope, fileId);
        if (nodes.empty()) return false;
        if (nodes[0] == scope.root)
            path.fail(scope.root != ui::Document::top ? R"(a copy cannot remove itself; set "active" to false)"
                                                      : "the scene itself cannot be removed");
        std::set<NodeId> parents;
        for (const NodeId id : nodes) parents.insert(document_[id].parent);
        ui::detach(document_, nodes);
        for (const NodeId parent : parents) ui::settleToggles(document_, parent, {});
        return true;
    }

    OpenedDocument& opened_;
    ui::Document& document_;
    const ImportRequest& request_;
    NamedAssets& assets_;
    Progress& progress_;
    PropertySetter properties_;
    std::map<std::string, ui::Document> files_;
    std::optional<ui::NodeIndex> sceneIndex_;
};

}  // namespace

void runSteps(std::span<const Value> steps, OpenedDocument& opened, const ImportRequest& request, NamedAssets& assets,
              Progress& progress) {
    StepRunner runner(opened, request, assets, progress);
    for (const Value& step : steps) runner.run(step, {});
    ui::dropDanglingReferences(opened.document);
}

}  // namespace quadshot::state
