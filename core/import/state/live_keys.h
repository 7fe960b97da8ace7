#pragma once

#include "core/import/named_assets.h"

namespace quadshot::state {

/// These are the keys at the top of a state that say how the running game was, besides its nodes.
struct LiveKeys {
    explicit LiveKeys(Fields& fields);

    /// Call it once the document is open, and before the steps run.
    void applyTo(OpenedDocument& opened, NamedAssets& assets, const Path& state) const;

    bool isLive = false;
    std::map<std::string, std::string> uuids;
    std::optional<Value> design;
    std::optional<Value> fonts;
    std::optional<Value> atlasPages;
    std::optional<Value> packedPages;
    std::optional<Value> editorArt;
    std::optional<Value> recorded;
};

}  // namespace quadshot::state
