#pragma once

#include <span>
#include <string_view>
#include <utility>

namespace quadshot {

struct NodeReadContext;

/// A type's name in the scene format, and its reader.
using NodeType = std::pair<std::string_view, void (*)(const NodeReadContext&)>;

std::span<const NodeType> nodeTypes();

}  // namespace quadshot
