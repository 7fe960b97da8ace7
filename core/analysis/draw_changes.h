#pragma once

#include "core/analysis/explanation.h"

namespace quadshot {

/// What a golden or a baseline keeps of each draw: its first node, its texture and its vertices.
/// So that the file stays within the limits, long names are shortened, and for very many draws it is null.
Json recordDraws(std::span<const DrawInfo> draws);

/// Lines that say which draws are new ("+"), gone ("-") or of another size ("~") since a record was made.
std::vector<std::string> describeDrawChanges(const Json& record, std::span<const DrawInfo> now, std::size_t maxLines);

/// Where the node is written that begins the first new draw, or else the first one of another size.
std::optional<TextPosition> locateDrawChange(const Json& record, std::span<const DrawInfo> now,
                                             const LoadedScene& scene);

}  // namespace quadshot
