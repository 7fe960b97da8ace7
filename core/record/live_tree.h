#pragma once

#include "core/record/live_assets.h"

namespace quadshot::record {

/// This is a value of the running game, and how a state writes it.
struct LiveValue {
    const ui::Property* property;
    ui::PropertyValue value;
    /// It is the name of an asset, and null for any other value.
    Json written{};
};

/// This holds the nodes of the running game, read by the importer that reads the project's scenes.
class LiveTree {
public:
    LiveTree(const Dump& dump, const Path& projectFolder, ProjectView& project, LiveAssets& assets);

    const ui::Document& document() const { return document_; }
    const ui::Node& operator[](NodeId id) const { return document_[id]; }
    /// Gives what the capture script knows of the node besides its values, such as where it came from.
    const Json& factsOf(NodeId id) const { return *facts_.at(id); }
    /// Gives each value of the node that a recording may have to set.
    std::vector<LiveValue> valuesOf(NodeId id) const;
    /// Gives the last page of the dynamic atlas that an image or a text is on.
    int lastAtlasPage() const { return atlasPages_; }

private:
    void addRunTimeValues(NodeId id, std::vector<LiveValue>& values) const;
    bool isAtlasPageUsual(NodeId id, int page) const;

    const Dump& dump_;
    LiveAssets& assets_;
    ui::Document document_;
    std::vector<const Json*> facts_;
    int atlasPages_ = 0;
};

}  // namespace quadshot::record
