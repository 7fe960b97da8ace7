#pragma once

#include <map>
#include <unordered_map>

#include "core/assets/asset_store.h"
#include "core/base/json_editor.h"
#include "core/import/project_writer.h"

namespace quadshot::creator {

/// Writes the edits that Creator 2 and 3 have alike. A version says how it spells them, and adds its own.
class JsonProjectWriter : public ProjectWriter {
public:
    /// `scene` is any file of the project.
    JsonProjectWriter(Path scene, AssetStore& store) : scene_(std::move(scene)), store_(store) {}

    std::optional<FileSplices> write(std::span<const ui::Edit> edits) final;

protected:
    /// This is one object of a scene or a prefab.
    struct Entry {
        JsonEditor& file;
        const Json& json;
        std::size_t index;
    };

    /// Gets the edits that are not common. This and the methods below throw an InputError if they cannot do their work.
    virtual void writeOwn(std::span<const ui::Edit* const> edits) = 0;
    virtual std::string cacheModeKey() const = 0;
    virtual int numberOf(BlendFactor factor) const = 0;

    const Path& scene() const { return scene_; }
    AssetStore& store() const { return store_; }
    JsonEditor& open(const Path& file);
    Entry entryAt(const ui::FilePosition& at);
    /// Gives the node whose list `key` refers to the entry.
    Entry holderOf(const Entry& entry, const std::string& key);
    /// Changes the value where it was saved, which may be an override in another file. If it was not, adds `key`.
    void setField(const ui::Origin& origin, std::string_view member, const std::string& key, const Json& value);
    void addFile(const Path& file, const Json& contents);
    /// It does nothing if the project has the script already.
    void addLayersScript(const Path& file, std::string_view source, Json meta);
    void addLayers(const ui::AddLayers& edit, bool hasPrefabInfo);

private:
    /// Returns whether it took the edit.
    bool writeCommon(const ui::Edit& edit);
    void setBlend(const ui::Origin& renderer, Blend blend);
    void orderSiblings(const ui::OrderSiblings& edit);

    Path scene_;
    AssetStore& store_;
    /// The key is a file's real path.
    std::map<Path, JsonEditor> opened_;
    std::map<Path, JsonEditor*> openedAs_;
    /// For a file and a key, this maps an entry's index to that of the node that lists it.
    std::map<std::pair<const JsonEditor*, std::string>, std::unordered_map<int, std::size_t>> holders_;
    FileSplices newFiles_;
};

Json referenceTo(std::size_t index);

}  // namespace quadshot::creator
