#include "core/record/step_writer.h"

#include "core/record/step.h"
#include "core/scene/node_paths.h"
#include "core/ui/node_index.h"
#include "core/ui/node_pattern.h"

namespace quadshot::record {
namespace {

/// A state reads better with the short name, if that leads to this property.
std::string keyOf(const ui::Property& property, const ui::Node& node) {
    if (property.shortName.empty()) return property.name;
    for (const ui::Property* other : ui::propertiesNamed(property.shortName)) {
        if (other != &property && std::ranges::count(node.components, other->component, &ui::Component::index) > 0)
            return property.name;
    }
    return std::string(property.shortName);
}

/// Writes the steps for the scene, or for one node that is added to it. Their paths start there.
class ScopeWriter {
public:
    ScopeWriter(const PlannedNode& root, const LiveTree& live)
        : root_(root), live_(live), index_(*root.base.document, root.base.id) {}

    std::vector<Step> write() && {
        const std::string path = root_.live == ui::Document::top ? "/" : ".";
        // Values come first, while every path is still as it was saved.
        setValues(root_, path);
        std::stable_partition(steps_.begin(), steps_.end(), [](const Step& step) {
            return step.head.has("components") ||
                   std::ranges::count(step.values, "TiledMap.tmxAsset", &Json::Member::key) > 0;
        });
        changeChildren(root_, path);
        return std::move(steps_);
    }

private:
    static std::string below(const std::string& path, const std::string& step) {
        const std::string literal = ui::NodePattern::literal(step);
        return path == "." ? literal.substr(1) : path == "/" ? literal : path + literal;
    }

    /// With the node's id, a step still finds it after it has been renamed or moved in its file. It is empty unless it
    /// tells the node from all others that the step can reach.
    std::string idOf(SavedNode node) const {
        const bool isRoot = node.document == root_.base.document && node.id == root_.base.id;
        return !isRoot && index_.withFileId(node->identity.fileId).size() == 1 ? node->identity.fileId : "";
    }

    Json head(std::string_view key, const std::string& path, SavedNode node) const {
        Json json = Json().set(key, path);
        if (const std::string id = idOf(node); !id.empty()) json.set("id", id);
        return json;
    }

    Json::Object valuesOf(const PlannedNode& node, bool isAfterLayout, bool withName) const {
        Json::Object values;
        for (const auto& [property, setting] : node.settings) {
            if (setting.isAfterLayout == isAfterLayout && (withName || property->name != "name"))
                values.push_back({keyOf(*property, live_[node.live]), setting.value});
        }
        return values;
    }

    /// Calls `visit(child, path)` for each child that comes with the node.
    template <typename Visit>
    static void forEachKept(const PlannedNode& node, const std::string& path, Visit visit) {
        const std::vector<std::string> steps = node.base.document->stepsToChildren(node.base.id);
        std::unordered_map<NodeId, std::size_t> places;
        for (const NodeId child : node.base->children) places.emplace(child, places.size());
        for (const PlannedNode& child : node.children) {
            if (child.kind == PlannedNode::Kind::Kept) visit(child, below(path, steps[places.at(child.savedAs)]));
        }
    }

    void setValues(const PlannedNode& node, const std::string& path) {
        // The step that adds a node sets its own values.
        if (&node != &root_) {
            Step step{head("node", path, node.base), valuesOf(node, false, false)};
            if (!node.components.empty()) step.head.set("components", Json::arrayOf(node.components));
            if (!step.values.empty() || !node.components.empty()) steps_.push_back(std::move(step));
        }
        if (Json::Object late = valuesOf(node, true, false); !late.empty())
            steps_.push_back({head("node", path, node.base).set("afterLayout", true), std::move(late)});
        forEachKept(node, path, [&](const PlannedNode& child, const std::string& own) { setValues(child, own); });
    }

    /// The deepest come first, as a change among siblings changes the paths of all below them.
    void changeChildren(const PlannedNode& node, const std::string& path) {
        if (!live_[node.live].active) return;
        forEachKept(node, path, [&](const PlannedNode& child, const std::string& own) { changeChildren(child, own); });
        std::vector<const PlannedNode*> kept;
        for (const PlannedNode& child : node.children) {
            if (child.kind == PlannedNode::Kind::Kept) kept.push_back(&child);
        }
        const std::vector<NodeId> left = removeChildren(node, path, kept);
        orderChildren(node, path, kept, left);
        renameChildren(path, kept);
        addChildren(node, path);
    }

    /// Returns the children that are left.
    std::vector<NodeId> removeChildren(const PlannedNode& node, const std::string& path,
                                       std::span<const PlannedNode* const> kept) {
        const ui::Document& base = *node.base.document;
        std::set<NodeId> stays;
        std::set<std::string_view> namesThatStay;
        for (const PlannedNode* child : kept) {
            stays.insert(child->savedAs);
            namesThatStay.insert(base[child->savedAs].label());
        }
        const std::vector<NodeId>& children = node.base->children;
        const std::vector<std::string> steps = base.stepsToChildren(node.base.id);
        std::set<std::string_view> removedNames;
        for (std::size_t i = children.size(); i-- > 0;) {
            const std::string_view name = base[children[i]].label();
            if (stays.contains(children[i]) || base.isSavedPiece(children[i]) || removedNames.contains(name)) continue;
            // A name alone fits all the siblings that have it.
            const bool removesAll =
                idOf({&base, children[i]}).empty() && !namesThatStay.contains(name) && steps[i] != escapePathStep(name);
            if (removesAll) removedNames.insert(name);
            steps_.push_back({removesAll ? Json().set("remove", below(path, escapePathStep(name)))
                                         : head("remove", below(path, steps[i]), {&base, children[i]})});
        }
        std::vector<NodeId> left;
        std::ranges::copy_if(children, std::back_inserter(left), [&](NodeId child) { return stays.contains(child); });
        return left;
    }

    void orderChildren(const PlannedNode& node, const std::string& path, std::span<const PlannedNode* const> kept,
                       std::span<const NodeId> left) {
        if (std::ranges::equal(kept, left, {}, &PlannedNode::savedAs)) return;
        std::vector<std::string_view> names;
        std::unordered_map<NodeId, std::size_t> places;
        for (const NodeId child : left) {
            places[child] = names.size();
            names.push_back((*node.base.document)[child].label());
        }
        const std::vector<std::string> steps = pathSteps(names);
        const auto stepTo = [&](const PlannedNode* child) { return below(".", steps[places.at(child->savedAs)]); };
        Json& step =
            steps_.emplace_back(Step{head("node", path, node.base).set("order", Json::arrayOf(kept, stepTo))}).head;
        const auto idOfChild = [&](const PlannedNode* child) { return idOf(child->base); };
        if (std::ranges::any_of(kept, [&](const PlannedNode* child) { return !idOfChild(child).empty(); }))
            step.set("orderIds", Json::arrayOf(kept, idOfChild));
    }

    void renameChildren(const std::string& path, std::span<const PlannedNode* const> kept) {
        // Going from the last to the first, the number after a name counts only siblings that still have their own.
        std::unordered_map<std::string_view, std::size_t> before;
        for (const PlannedNode* child : kept) ++before[child->base->label()];
        std::unordered_map<std::string_view, std::size_t> all = before;
        for (auto each = kept.rbegin(); each != kept.rend(); ++each) {
            const PlannedNode& child = **each;
            const std::string_view name = child.base->label();
            const std::size_t number = --before[name];
            const auto setting = child.settings.find(&ui::propertyNamed("name"));
            if (setting == child.settings.end()) continue;
            const std::string step = escapePathStep(name) + (all[name] > 1 ? '[' + std::to_string(number) + ']' : "");
            steps_.push_back({head("node", below(path, step), child.base), {{"name", setting->second.value}}});
            ++all[live_[child.live].label()];
        }
    }

    Step stepThatAdds(const PlannedNode& child, const PlannedNode& parent, const std::string& path) const {
        Step step{Json(), valuesOf(child, false, true), ScopeWriter(child, live_).write()};
        if (child.kind == PlannedNode::Kind::Made) {
            step.head.set("make", "Node");
            std::erase_if(step.values, [](const Json::Member& value) { return value.key == "name"; });
            step.values.insert(step.values.begin(), {"name", live_[child.live].name});
        } else {
            step.head.set("add", child.file);
            if (!child.part.empty()) step.head.set("part", child.part);
            if (!child.partId.empty()) step.head.set("partId", child.partId);
        }
        if (path != ".") {
            const Json to = head("to", path, parent.base);
            for (const Json::Member& member : to.members()) step.head.set(member.key, member.value);
        }
        if (!child.components.empty()) step.head.set("components", Json::arrayOf(child.components));
        return step;
    }

    void addChildren(const PlannedNode& node, const std::string& path) {
        const std::vector<PlannedNode>& children = node.children;
        const auto isKept = [](const PlannedNode& child) { return child.kind == PlannedNode::Kind::Kept; };
        const auto afterKept =
            static_cast<std::size_t>(children.rend() - std::find_if(children.rbegin(), children.rend(), isKept));
        std::vector<Step> rows;
        std::string shape;
        const auto endRows = [&](std::size_t next) {
            if (rows.empty()) return;
            steps_.push_back(rows.size() > 1 ? Step::join(rows) : std::move(rows[0]));
            if (next < afterKept) {
                steps_.back().head.set("index", next - rows.size());
                const std::string id = idOf(
                    std::find_if(children.begin() + static_cast<std::ptrdiff_t>(next), children.end(), isKept)->base);
                if (!id.empty()) steps_.back().head.set("beforeId", id);
            }
            rows.clear();
        };
        for (std::size_t i = 0; i < children.size(); ++i) {
            if (isKept(children[i])) {
                endRows(i);
                continue;
            }
            Step row = stepThatAdds(children[i], node, path);
            const std::string before = std::exchange(shape, row.shape());
            if (shape.empty() || shape != before) endRows(i);
            rows.push_back(std::move(row));
        }
        endRows(children.size());
    }

    const PlannedNode& root_;
    const LiveTree& live_;
    ui::NodeIndex index_;
    std::vector<Step> steps_;
};

}  // namespace

Json writeSteps(const PlannedNode& top, const LiveTree& live) {
    return Json::arrayOf(ScopeWriter(top, live).write(), [](const Step& step) { return step.toJson(); });
}

}  // namespace quadshot::record
