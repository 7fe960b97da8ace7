#pragma once

#include <variant>
#include <vector>

#include "core/ui/components.h"

namespace quadshot::ui {

// Changes to a project's files, in the terms of a Document. Its importer knows how to write them.

/// Of a Label or a RichText.
struct SetCacheMode {
    Origin component;
    CreatorLabelProps::Cache mode;
};

struct SetBlend {
    Origin renderer;
    Blend blend;
};

/// Gives a renderer a material that has this blend, and that all others with this edit share.
struct ShareBlend {
    Origin renderer;
    Blend blend;
};

/// Lets an image or a frame into the dynamic atlas.
struct MakePackable {
    FilePosition setting;
};

/// The nodes take the places that they have among their siblings in this order.
struct OrderSiblings {
    std::vector<FilePosition> nodes;
};

/// Gives the renderer's node a Sorting.
struct AddSorting {
    Origin renderer;
    int order;
};

struct SetCameraMask {
    Origin node;
    std::uint32_t mask;
};

struct SetVertexBufferSize {
    int kilobytes;
};

struct UseDynamicAtlas {};

using Edit = std::variant<SetCacheMode, SetBlend, ShareBlend, MakePackable, OrderSiblings, AddSorting, SetCameraMask,
                          SetVertexBufferSize, UseDynamicAtlas>;

}  // namespace quadshot::ui
