#pragma once

#include <functional>

#include "core/ui/document.h"

namespace quadshot::state {

/// The values that a state's steps have set, so that those which the engine then overrules can be reported.
class Wishes {
public:
    enum class Property : std::uint8_t { Active, X, Y, Width, Height, Color, Checked, Page, Sprite };

    /// Notes the value that the node has now, or `wanted`. It replaces an earlier wish for that property.
    void add(const ui::Document& document, NodeId id, Property property, const ui::FilePosition& at,
             std::optional<double> wanted = {});
    /// A later step has changed it on purpose.
    void withdraw(NodeId id, Property property) { wishes_.erase({id, property}); }

    /// For the document once it is laid out.
    std::function<void(const ui::Document&, Diagnostics&)> check() const;

private:
    struct Wish {
        double value = 0;
        ui::FilePosition at;
    };

    std::map<std::pair<NodeId, Property>, Wish> wishes_;
};

}  // namespace quadshot::state
