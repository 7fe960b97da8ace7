#pragma once

#include <string>
#include <variant>
#include <vector>

#include "core/scene/passes.h"
#include "core/ui/components.h"
#include "core/ui/property_rows.h"

namespace quadshot::ui {

// These are changes to a project's files, in the terms of a Document. Its importer knows how to write them.

/// Writes a value of the property table where its node or its component was saved.
struct SetProperty {
    Origin owner;
    const Property* property;
    PropertyValue value;

    template <typename T>
    static SetProperty of(const Origin& owner, std::string_view name, const T& value) {
        return {owner, &propertyNamed(name), Packing<T>::pack(value)};
    }
    /// Several components have a property that is saved in one way, and this tells which way that is.
    std::string_view member() const { return property->members.at(0); }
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
    /// The engine ignores the component without its module, so the edit ticks that too.
    bool ticksModule = false;
};

/// Gives a list or a panel our script, which draws it in passes.
struct AddLayers {
    FilePosition node;
    Passes passes;
};

struct SetVertexBufferSize {
    int kilobytes;
};

struct UseDynamicAtlas {};

using Edit = std::variant<SetProperty, ShareBlend, MakePackable, OrderSiblings, AddSorting, AddLayers,
                          SetVertexBufferSize, UseDynamicAtlas>;

}  // namespace quadshot::ui
