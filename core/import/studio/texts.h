#pragma once

#include <variant>

#include "core/import/studio/instance.h"
#include "core/scene/nodes/label/label.h"
#include "core/ui/asset_lowering.h"

namespace quadshot::studio {

/// The label of a widget.
struct MadeText {
    /// None if it draws nothing. System text is painted as Creator's is.
    std::variant<std::monostate, LabelProps, CreatorLabelProps> props{};
    /// That of system text, which is a sprite of its own.
    std::optional<TextShadow> shadow{};
    TextFit fit{};
};

/// For a node that has a ui::Label. What is wrong with its font goes to `assets`.
MadeText makeText(const ui::Document& document, NodeId id, ui::AssetLowering& assets);

/// Whether the node has the size of its label.
bool isSizedByText(const SavedNode& saved);

}  // namespace quadshot::studio
