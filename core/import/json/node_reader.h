#pragma once

#include <unordered_map>

#include "core/scene/scene_assets.h"

namespace quadshot {

/// Reads nodes into descriptions. What a template brings is read once, however many nodes use it.
class NodeReader {
public:
    NodeReader(SceneDescription& scene, SceneAssets& assets, ParseContext& context,
               const std::optional<Value>& templates);

    /// A scene's root. With a `step`, the notification node.
    NodeDescription& readTop(const Value& value, std::string_view step = "");

    /// The descriptions so far, each after all of its children.
    const std::vector<NodeDescription*>& finished() const { return finished_; }

private:
    NodeDescription& read(const Value& value, std::string step);
    void readNew(const Value& value, NodeDescription& node);
    void readChildren(const Value& list, NodeDescription& parent);
    void readType(Fields& fields, NodeDescription& node);
    void readBehaviour(Fields& fields, NodeDescription& node, bool hasType);

    /// Gives `fields` the keys of its template, and of that one's.
    void applyTemplates(Fields& fields);
    [[noreturn]] void failWithCycle(const Value& at, const std::string& name) const;
    /// A key of a node or its templates, unvalidated.
    const Json& peek(const Json& node, std::string_view key) const;

    SceneDescription& scene_;
    SceneAssets& assets_;
    ParseContext& context_;
    std::map<std::string, Value> templates_;
    /// Those of the nodes being read, outermost first.
    std::vector<std::string> openTemplates_;
    /// Null while the node is being read.
    std::unordered_map<const Json*, NodeDescription*> known_;
    std::vector<NodeDescription*> finished_;
};

}  // namespace quadshot
