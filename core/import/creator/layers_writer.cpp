#include <string>

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/import/creator/json_project_writer.h"

namespace quadshot::creator {
namespace {

/// The script has one uuid in all projects, and the editor saves its components under this short form of it.
constexpr const char* layersUuid = "7c1a94e2-5b3d-4f68-9a07-d2e6c8b1f435";
constexpr const char* layersClassId = "7c1a9TiWz1PaJoH0ubIsfQ1";

}  // namespace

void JsonProjectWriter::addLayersScript(const Path& file, std::string_view source, Json meta) {
    if (newFiles_.contains(store_.files().realPath(file))) return;
    const Path metaFile = file.string() + ".meta";
    if (store_.files().exists(metaFile) && open(metaFile).root()["uuid"].text() == layersUuid) return;
    meta.set("uuid", layersUuid);
    addFile(metaFile, meta);
    addFile(file, Json());
    newFiles_[store_.files().realPath(file)] = {{.text = std::string(source)}};
}

/// The new entries go to the end of the file, so that no reference changes.
void JsonProjectWriter::addLayers(const ui::AddLayers& edit, bool hasPrefabInfo) {
    const Entry node = entryAt(edit.node);
    if (!node.json.has("_components")) throw InputError("the stub of an instance has no components");
    const Json& entries = node.file.root();
    const bool isInPrefab = entries.at(0)["__type__"].text() == "cc.Prefab";
    const std::string seed = fmt::format("{} {}", Path(edit.node.location().file).filename().string(), node.index);
    const std::string id = fmt::format("layers{:016x}", stableHash(seed));
    Json layers = Json::Object{{"__type__", layersClassId},
                               {"_name", ""},
                               {"_objFlags", 0},
                               {"node", referenceTo(node.index)},
                               {"_enabled", true}};
    if (hasPrefabInfo) {
        const Json info = Json::Object{{"__type__", "cc.CompPrefabInfo"}, {"fileId", id}};
        layers.set("__prefab", isInPrefab ? referenceTo(node.file.append(entries, info)) : Json());
    }
    layers.set("passes", edit.passes.starts);
    layers.set("rowNames", edit.passes.rows);
    layers.set("parts", edit.passes.parts);
    layers.set("_id", isInPrefab ? "" : id);
    node.file.append(node.json["_components"], referenceTo(node.file.append(entries, layers)));
}

}  // namespace quadshot::creator
