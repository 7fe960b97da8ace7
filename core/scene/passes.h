#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/draw/command.h"

namespace quadshot {

class NodeTree;

/// This says in which order the script QuadshotLayers draws the nodes below its own. The texts are as the script
/// reads them.
struct Passes {
    /// This word in `starts` groups the rows of each pass by their texture.
    static constexpr std::string_view byTexture = "texture";

    /// It says where in a row each pass starts, as in "0 2.1".
    std::string starts{};
    /// This is the stem of the names of the rows; see isNameOfRow(). Other children are drawn in their turn.
    std::string rows{};
    /// It has a line such as "2 frame/title" for each part of a panel, in the order of the tree. If it is empty, the
    /// children are rows.
    std::string parts{};
};

/// Gives the nodes below each root their layers. It returns the roots that have an effect, as an outer one overrules
/// those whose nodes it orders itself.
std::vector<NodeId> applyPasses(NodeTree& tree, const std::map<NodeId, const Passes*>& roots);

/// This says how QuadshotLayers treats a node.
enum class PartKind : std::uint8_t {
    /// It has no renderer.
    Holder,
    /// A sprite or a label waits for its pass.
    Single,
    /// A Mask waits with all that is below it.
    Mask,
    /// Any other renderer is drawn in its turn, with all that is below it.
    Other
};
PartKind partKindOf(const NodeTree& tree, NodeId id);

}  // namespace quadshot
