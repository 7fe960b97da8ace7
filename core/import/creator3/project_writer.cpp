#include "core/import/creator3/project_writer.h"

#include <set>

#include <fmt/core.h>

#include "core/base/overloaded.h"
#include "core/base/text.h"
#include "core/import/creator/engine_features.h"
#include "core/import/creator/json_project_writer.h"
#include "core/import/creator3/assets.h"
#include "core/import/creator3/project.h"

namespace quadshot::creator3 {
namespace {

/// Gives 32 digits that look random, and that are the same in each run.
std::string hexDigitsFrom(const std::string& seed) {
    return fmt::format("{:016x}{:016x}", stableHash(seed + ".high"), stableHash("low." + seed));
}

/// The id has the 22 characters of the editor's own, and is the same in each run.
std::string objectId(const std::string& seed) {
    constexpr std::size_t length = 22;
    return hexDigitsFrom(seed).substr(0, length);
}

class Writer : public creator::JsonProjectWriter {
public:
    using JsonProjectWriter::JsonProjectWriter;

private:
    std::string cacheModeKey() const override { return "_cacheMode"; }

    int numberOf(BlendFactor factor) const override {
        const auto found = std::ranges::find(savedBlendFactors, factor);
        if (found == savedBlendFactors.end()) throw InputError("Creator 3 has no such blend factor");
        return static_cast<int>(found - savedBlendFactors.begin());
    }

    const Project& project() const {
        Diagnostics discarded;
        return *Project::around(scene(), store(), discarded);
    }

    /// No asset of the project has it, and it is the same in each run.
    std::string newUuid(const Path& asset) const {
        // The seed is not the whole path, which differs from one checkout to the next.
        for (std::string seed = (asset.parent_path().filename() / asset.filename()).generic_string();; seed += '+') {
            const std::string digits = hexDigitsFrom(seed);
            std::string uuid = fmt::format("{}-{}-4{}-8{}-{}", digits.substr(0, 8), digits.substr(8, 4),
                                           digits.substr(13, 3), digits.substr(17, 3), digits.substr(20));
            if (project().assets.find(uuid) == nullptr) return uuid;
        }
    }

    void writeOwn(std::span<const ui::Edit* const> edits) override {
        Json macros;
        std::set<const Json*> sorted;
        const Overloaded writeEdit{
            [&](const ui::ShareBlend& edit) { shareBlend(edit); },
            [&](const ui::AddLayers& edit) { addLayersWithScript(edit); },
            [&](const ui::AddSorting& edit) { addSorting(edit, sorted); },
            [&](const ui::SetProperty& edit) { setLayer(edit); },
            [&](const ui::SetVertexBufferSize& edit) { macros.set("BATCHER2D_MEM_INCREMENT", edit.kilobytes); },
            [&](const ui::UseDynamicAtlas& /*edit*/) { macros.set("CLEANUP_IMAGE_CACHE", false); },
            [](const auto& /*other*/) { throw InputError("Creator 3 saves no such setting"); }};
        for (const ui::Edit* edit : edits) std::visit(writeEdit, *edit);
        if (!macros.isNull()) setMacros(macros);
    }

    void addLayersWithScript(const ui::AddLayers& edit) {
        constexpr std::string_view source =
#include "embedded/QuadshotLayers.ts"
            ;
        Json meta = metaOf("typescript", "4.0.23", "", Json::Object{});
        meta.set("files", Json::Array{});
        addLayersScript(project().folder / "assets/QuadshotLayers.ts", source, std::move(meta));
        addLayers(edit, true);
    }

    void setMacros(const Json& macros) {
        const Path file = project().folder / Project::engineSettings;
        if (!store().files().exists(file)) return addFile(file, Json::Object{{"macroConfig", macros}});
        JsonEditor& settings = open(file);
        if (!settings.root().isObject()) throw InputError({file.string()}, "it is not an object");
        settings.set(settings.root(), "macroConfig", macros);
    }

    void tickModule(const std::string& name) {
        JsonEditor& settings = open(project().folder / Project::engineSettings);
        const Json& chosen = creator::chosenModules(settings.root()["modules"]);
        // A list with only this module would untick all the others.
        if (chosen["includeModules"].items().empty()) throw InputError("the project has no list of modules");
        settings.append(chosen["includeModules"], name);
        if (chosen["cache"].isObject()) settings.set(chosen["cache"], name, Json::Object{{"_value", true}});
    }

    void setLayer(const ui::SetProperty& edit) {
        if (edit.member() != "cameraMask") throw InputError("it cannot write " + edit.property->name);
        if (!edit.owner.has("cameraMask") && !entryAt(edit.owner.object).json.has("_components"))
            throw InputError("the stub of an instance has no fields");
        setField(edit.owner, "cameraMask", "_layer", edit.value.numbers.x);
    }

    /// One file serves the whole project, as two with the same settings would not batch.
    void shareBlend(const ui::ShareBlend& edit) {
        const Json target =
            Json::Object{{"blendSrc", numberOf(edit.blend.source)}, {"blendDst", numberOf(edit.blend.destination)}};
        const auto listOf = [](Json item) { return Json::Array{std::move(item)}; };
        const Json material =
            Json::Object{{"__type__", "cc.Material"},
                         {"_name", ""},
                         {"_effectAsset", Json::Object{{"__uuid__", spriteEffect}}},
                         {"_techIdx", 0},
                         {"_defines", listOf(Json::Object{{"USE_TEXTURE", true}})},
                         {"_states", listOf(Json::Object{{"blendState", Json::Object{{"targets", listOf(target)}}}})},
                         {"_props", listOf(Json::Object{})}};
        const Path file =
            project().folder / "assets" /
            lowerCase(fmt::format("blend-{}-{}.mtl", nameOf(edit.blend.source), nameOf(edit.blend.destination)));
        std::string uuid = creator::uuidOf(file, store());
        if (uuid.empty() || toText(open(file).root()) != toText(material)) {
            uuid = newUuid(file);
            addFile(file, material);
            addFile(file.string() + ".meta", metaOf("material", "1.0.21", uuid, Json::Object{}));
        }
        setField(edit.renderer, "material", "_customMaterial",
                 Json::Object{{"__uuid__", uuid}, {"__expectedType__", "cc.Material"}});
    }

    static Json metaOf(const char* importer, const char* version, const std::string& uuid, Json settings) {
        return Json::Object{{"ver", version},
                            {"importer", importer},
                            {"imported", true},
                            {"uuid", uuid},
                            {"files", Json::Array{".json"}},
                            {"subMetas", Json::Object{}},
                            {"userData", std::move(settings)}};
    }

    /// The new entries go to the end of the file, so that no reference changes.
    void addSorting(const ui::AddSorting& edit, std::set<const Json*>& sorted) {
        const EngineFeatures::Module module = project().features.sorting2D;
        if (module != (edit.ticksModule ? EngineFeatures::Module::Unticked : EngineFeatures::Module::Ticked))
            throw InputError("the project's engine has no Sorting2D");
        if (edit.ticksModule && sorted.empty()) tickModule("sorting-2d");
        const Entry renderer = entryAt(edit.renderer.object);
        const Entry node = holderOf(renderer, "_components");
        const Json& entries = node.file.root();
        const auto isSorting = [&](const Json& reference) {
            return entries.at(static_cast<std::size_t>(reference["__id__"].integer(-1)))["__type__"].text() ==
                   "cc.Sorting2D";
        };
        if (sorted.contains(&node.json) || std::ranges::any_of(node.json["_components"].items(), isSorting))
            throw InputError("the node has a Sorting2D already");
        sorted.insert(&node.json);

        const std::string id =
            objectId(fmt::format("{} {}", Path(edit.renderer.object.location().file).filename().string(), node.index));
        const bool isInPrefab = entries.at(0)["__type__"].text() == "cc.Prefab";
        const Json info = isInPrefab ? creator::referenceTo(node.file.append(
                                           entries, Json::Object{{"__type__", "cc.CompPrefabInfo"}, {"fileId", id}}))
                                     : Json();
        const Json sorting = Json::Object{{"__type__", "cc.Sorting2D"},
                                          {"_name", ""},
                                          {"_objFlags", 0},
                                          {"node", creator::referenceTo(node.index)},
                                          {"_enabled", true},
                                          {"__prefab", info},
                                          {"_sortingLayer", 0},
                                          {"_sortingOrder", edit.order},
                                          {"_id", isInPrefab ? "" : id}};
        node.file.append(node.json["_components"], creator::referenceTo(node.file.append(entries, sorting)));
    }
};

}  // namespace

std::unique_ptr<ProjectWriter> makeProjectWriter(const Path& scene, AssetStore& store) {
    return std::make_unique<Writer>(scene, store);
}

}  // namespace quadshot::creator3
