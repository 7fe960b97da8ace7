#include "core/import/state/steps.h"

#include <limits>
#include <set>

#include <fmt/core.h>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/ui/graft.h"
#include "core/ui/node_pattern.h"
#include "core/ui/setters.h"

namespace quadshot::state {
namespace {

/// Where a step's paths start.
struct Scope {
    NodeId root = ui::Document::top;
    CopyNumber copy{};
};

/// Roughly the bytes that a copy of the node takes beyond its fixed size.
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

class StepRunner {
public:
    StepRunner(OpenedDocument& opened, const ImportRequest& request, Progress& progress)
        : opened_(opened),
          document_(opened.document),
          request_(request),
          progress_(progress),
          properties_(opened, request, progress) {}

    void run(const Value& value, const Scope& scope) {
        constexpr std::array<std::string_view, 4> kinds{"add", "copy", "remove", "node"};
        Fields step(value);
        constexpr double ofAnyStep = 50;
        progress_.spend(ofAnyStep, value);
        const auto given =
            std::ranges::count_if(kinds, [&](std::string_view key) { return step.find(key).has_value(); });
        if (given != 1) {
            std::string hint;
            for (const Json::Member& member : value.json().members())
                hint = hint.empty() && given == 0 ? didYouMean(member.key, kinds) : hint;
            value.fail(R"(a step has exactly one of "add", "copy", "remove" and "node")" + hint);
        }
        if (const auto prefab = step.find("add")) {
            const ui::Document& from = prefabNamed(*prefab);
            insertCopies(step, scope, from, from[ui::Document::top].children[0],
                         parentFor(step, scope, scope.copy ? scope.root : noNode));
        } else if (const auto path = step.find("copy")) {
            const NodeId original = findOne(*path, scope);
            if (original == ui::Document::top) path->fail("the scene itself cannot be copied");
            insertCopies(step, scope, document_, original, parentFor(step, scope, document_[original].parent));
        } else if (const auto gone = step.find("remove")) {
            remove(*gone, scope);
        } else if (properties_.set(step, findAll(step.need("node"), scope), scope.copy) == 0) {
            value.warn(Warning::IgnoredKey, "this step sets no property");
        }
        step.finish("a step");
    }

private:
    std::vector<NodeId> findAll(const Value& path, const Scope& scope) {
        const ui::NodePattern pattern(path.text());
        double visited = 0;
        std::vector<NodeId> nodes = pattern.find(document_, scope.root, visited);
        progress_.spend(visited + static_cast<double>(path.text().size()), path);
        if (nodes.empty())
            path.fail("no node " + inQuotes(path.text()) + ": " + pattern.explainMiss(document_, scope.root));
        return nodes;
    }

    NodeId findOne(const Value& path, const Scope& scope) {
        const std::vector<NodeId> nodes = findAll(path, scope);
        if (nodes.size() > 1)
            path.fail(fmt::format("{} fits {} nodes, but has to fit one, such as {}", inQuotes(path.text()),
                                  nodes.size(), inQuotes(document_.pathOf(nodes[0]))));
        return nodes[0];
    }

    NodeId parentFor(Fields& step, const Scope& scope, NodeId fallback) {
        return fallback == noNode || step.find("to") ? findOne(step.need("to"), scope) : fallback;
    }

    const ui::Document& prefabNamed(const Value& name) {
        if (const auto known = prefabs_.find(name.text()); known != prefabs_.end()) return known->second;
        const Path file = request_.store.locate(request_.file.parent_path(), name.text(), name.location());
        const EditorImporter* editor = editorOf(request_.store.files(), file);
        if (editor != opened_.editor)
            name.fail(inQuotes(name.text()) + " is not a prefab of the editor that saved the opened file");
        const Settings settings = request_.settings();
        ui::Document prefab = editor->read({file, settings, request_.config, request_.store, request_.diagnostics});
        if (!editor->canBeAdded(prefab) || prefab[ui::Document::top].children.empty())
            name.fail(inQuotes(name.text()) + " is not a prefab");
        return prefabs_.emplace(name.text(), std::move(prefab)).first->second;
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
        const std::vector<Value> each = step.list("each");
        checkRoomFor(from, original, repetition.count, step.object());
        std::vector<NodeId> copies;
        for (int number = 0; number < repetition.count; ++number) {
            const NodeId copy = copies.emplace_back(ui::copySubtree(document_, from, original));
            for (NodeId id = copy; id < document_.size(); ++id) document_[id].usedAt = step.object().json().position;
            document_[copy].active = true;
        }
        properties_.set(step, copies, scope.copy);
        for (int number = 0; number < repetition.count; ++number) {
            const NodeId copy = copies[static_cast<std::size_t>(number)];
            move(copy, repetition.offsetOf(number), step);
            for (const Value& inner : each) run(inner, {copy, number});
        }
        const auto index = static_cast<std::size_t>(step.integer("index", std::numeric_limits<int>::max(), 0));
        progress_.spend(static_cast<double>(document_[parent].children.size()), step.object());
        ui::attach(document_, copies, parent, index);
        for (const NodeId copy : copies) checkDepth(copy, step.object());
        ui::settleToggles(document_, parent, copies);
    }

    void move(NodeId copy, Vec2 offset, Fields& step) {
        document_[copy].position += Vec3(offset, 0);
        const Value at = step.find("step").value_or(step.object());
        if (offset.x != 0) properties_.wish(copy, Wishes::Property::X, at);
        if (offset.y != 0) properties_.wish(copy, Wishes::Property::Y, at);
    }

    void remove(const Value& path, const Scope& scope) {
        const std::vector<NodeId> nodes = findAll(path, scope);
        if (nodes[0] == scope.root)
            path.fail(scope.copy ? R"(a copy cannot remove itself; set "active" to false)"
                                 : "the scene itself cannot be removed");
        std::set<NodeId> parents;
        for (const NodeId id : nodes) parents.insert(document_[id].parent);
        ui::detach(document_, nodes);
        for (const NodeId parent : parents) ui::settleToggles(document_, parent, {});
    }

    OpenedDocument& opened_;
    ui::Document& document_;
    const ImportRequest& request_;
    Progress& progress_;
    PropertySetter properties_;
    std::map<std::string, ui::Document> prefabs_;
};

}  // namespace

void runSteps(std::span<const Value> steps, OpenedDocument& opened, const ImportRequest& request, Progress& progress) {
    StepRunner runner(opened, request, progress);
    for (const Value& step : steps) runner.run(step, {});
    ui::dropDanglingReferences(opened.document);
}

}  // namespace quadshot::state
