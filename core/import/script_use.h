#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>

#include "core/assets/asset_store.h"
#include "core/base/source.h"
#include "core/import/project_assets.h"

namespace quadshot {

/// These bits say what the running game may do with a node.
using Uses = std::uint16_t;
namespace use {
inline constexpr Uses text = 1U << 0U;
inline constexpr Uses textsOfChildren = 1U << 1U;
inline constexpr Uses textsBelow = 1U << 2U;
/// A script reads or sets the node's place among its siblings.
inline constexpr Uses ownIndex = 1U << 3U;
inline constexpr Uses childOrder = 1U << 4U;
inline constexpr Uses ordersBelow = 1U << 5U;
inline constexpr Uses touches = 1U << 6U;
inline constexpr Uses moves = 1U << 7U;
inline constexpr Uses movesBelow = 1U << 8U;
/// A recording saw the text painted anew in frame after frame.
inline constexpr Uses restlessText = 1U << 9U;
/// A script brings the node, or its children, to the front or the back.
inline constexpr Uses restacks = 1U << 10U;
/// A script holds the node, or names it.
inline constexpr Uses known = 1U << 11U;

constexpr Uses when(bool condition, unsigned uses) {
    return static_cast<Uses>(condition ? uses : 0);
}

/// Gives the uses that a node's children have because of its own.
constexpr Uses passedDown(Uses uses) {
    return static_cast<Uses>(
        when((uses & textsOfChildren) != 0, text) | when((uses & textsBelow) != 0, text | textsBelow) |
        when((uses & childOrder) != 0, ownIndex) | when((uses & ordersBelow) != 0, childOrder | ordersBelow) |
        when((uses & movesBelow) != 0, moves | movesBelow));
}
}  // namespace use

/// This says what the scripts, clips and effects of a whole project may do with its nodes and images. It takes too
/// many, rather than too few.
struct ScriptUse {
    /// It is a file's real path and the index of a node or a component in it, which no edit of ours changes.
    using Place = std::pair<std::string, std::size_t>;

    std::map<Place, Uses> byPlace;
    std::unordered_map<std::string, Uses> byFileId;
    std::unordered_map<std::string, Uses> byName;
    /// These count only for the nodes of prefabs, whose paths differ from one use to the next.
    std::unordered_map<std::string, Uses> byNameInPrefabs;
    std::set<Path> imagesOfEffects;
};

/// Reads each script, scene, prefab and clip of the project once. `unlisted` is a further scene or prefab, which has no
/// .meta, or is empty. If `focus` has real paths, fewer files are parsed, and the result holds only for their nodes.
ScriptUse scanScriptUse(ProjectAssets& assets, const AssetStore& store, const Path& unlisted,
                        const std::set<Path>& focus);

/// Gives the name by which Creator's scenes and prefabs refer to the script with this uuid.
std::string savedTypeOfScript(const std::string& uuid);

}  // namespace quadshot
