#pragma once

#include <string_view>
#include <vector>

#include "core/base/text.h"
#include "core/scene/node_read_context.h"
#include "core/scene/node_write_context.h"
#include "core/scene/nodes/skeleton/figure_renderer.h"

namespace quadshot {

// A Skeleton and an Armature share these keys of the scene format.

/// Reads "premultipliedAlpha", "enableBatch" and the shader's keys. `style` comes with the type's defaults.
void readFigureStyle(const NodeReadContext& in, FigureStyle& style);
void writeFigureStyle(NodeWriteContext& out, const FigureStyle& style);
double readTimeScale(Fields& fields);

/// Finds the item that the key names, or `none` if the key is absent.
template <typename Named>
skeleton::Index readNameAmong(Fields& fields, std::string_view key, const std::vector<Named>& items) {
    const std::optional<Value> name = fields.find(key);
    if (name && items.empty()) name->fail("the file has no " + std::string(key) + " at all");
    return name ? static_cast<skeleton::Index>(name->oneOf(skeleton::namesOf(items))) : skeleton::none;
}

template <typename Named>
void writeNameAmong(NodeWriteContext& out, std::string_view key, const std::vector<Named>& items,
                    skeleton::Index index) {
    if (index != skeleton::none) out.set(key, items[index].name);
}

}  // namespace quadshot
