#pragma once

#include "core/base/fields.h"
#include "core/import/named_assets.h"
#include "core/import/state/wishes.h"

namespace quadshot::state {

/// This is what the states of one chain share while their steps run.
struct Progress {
    /// The outermost state comes first.
    std::vector<Path> openStates;
    Wishes wishes;
    /// This counts the nodes that paths have looked at, and the bytes that steps have copied.
    double work = 0;

    /// Refuses the state once it is over the limit.
    void spend(double amount, const Value& step);
};

/// This is the number of the copy whose "each" a step is in. It is absent outside one.
using CopyNumber = std::optional<int>;

/// A scope says where a step's paths start.
struct Scope {
    NodeId root = ui::Document::top;
    CopyNumber copy{};
};

/// Gives a text with {i} and {n} filled in.
std::string textFor(const Value& value, CopyNumber copy);

/// Sets the properties that a step names.
class PropertySetter {
public:
    /// Gives the one node that a path fits, or noNode after a warning.
    using FindNode = std::function<NodeId(const Value& path, const Scope& scope)>;

    PropertySetter(ui::Document& document, const ImportRequest& request, NamedAssets& assets, Progress& progress,
                   FindNode findNode)
        : document_(document),
          request_(request),
          assets_(assets),
          progress_(progress),
          findNode_(std::move(findNode)),
          file_(std::make_shared<std::string>(request.file.string())) {}

    /// Returns how many the step names. A property that none of the nodes has a component for is an error.
    int set(Fields& step, std::span<const NodeId> nodes, const Scope& scope);
    ui::FilePosition positionOf(const Value& value) const { return {file_, value.json().position}; }
    /// A recording goes on without the step, as the project has changed since. For any other state it is an error.
    void refuse(const Value& at, const std::string& message) const;

private:
    void addComponents(const Value& names, std::span<const NodeId> nodes);
    ui::PropertyValue read(const ui::Property& property, const Value& value, const Scope& scope);
    /// Returns whether the node has the property.
    bool setOne(NodeId id, const ui::Property& property, ui::PropertyValue value, const Value& written, bool isHeld);
    void noteWish(NodeId id, const ui::Property& property, const ui::PropertyValue& value, const Value& written);

    ui::Document& document_;
    const ImportRequest& request_;
    NamedAssets& assets_;
    Progress& progress_;
    FindNode findNode_;
    std::shared_ptr<const std::string> file_;
};

}  // namespace quadshot::state
