#pragma once

#include <functional>
#include <map>

#include "core/ui/document.h"

namespace quadshot::state {

/// Keeps the values that a state's steps have set, so that those which the engine then overrules can be reported.
class Wishes {
public:
    /// Notes the value that the node has now, or `wanted`. It replaces an earlier wish for that property.
    void add(const ui::Document& document, NodeId id, const ui::Property& property, const ui::FilePosition& at,
             const std::optional<ui::PropertyValue>& wanted = {});
    /// A later step has changed it on purpose.
    void withdraw(NodeId id, const ui::Property& property) { wishes_.erase({id, &property}); }
    /// The result takes the document once it is laid out.
    std::function<void(const ui::Document&, Diagnostics&)> check() const;

private:
    struct Wish {
        ui::PropertyValue value;
        ui::FilePosition at;
    };

    std::map<std::pair<NodeId, const ui::Property*>, Wish> wishes_;
};

}  // namespace quadshot::state
