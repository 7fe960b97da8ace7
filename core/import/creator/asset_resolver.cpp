#include "core/import/creator/asset_resolver.h"

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/import/creator/builtin_uuids.h"
#include "core/import/creator/saved_value_reader.h"
#include "core/import/creator/skeleton_components.h"
#include "core/import/creator/tile_map_reader.h"

namespace quadshot::creator {

std::optional<Path> findInOtherCase(AssetStore& store, const Path& file) {
    struct OtherCase {
        std::optional<Path> file;
    };
    const auto find = [&](Diagnostics& /*own*/) {
        const std::string wanted = lowerCase(file.filename().string());
        std::error_code ignored;
        for (const FileSystem::Entry& entry : store.files().list(file.parent_path(), ignored)) {
            if (lowerCase(entry.path.filename().string()) == wanted && entry.path != file) return OtherCase{entry.path};
        }
        return OtherCase{};
    };
    Diagnostics none;
    return store.cached<OtherCase>(file, none, find)->file;
}

const Asset* AssetResolver::find(const std::string& uuid, std::string_view what, std::optional<ui::Problem>& problem) {
    if (uuid.empty()) return nullptr;
    const Asset* asset = index_.find(uuid);
    if (asset == nullptr) {
        problem = {Warning::Skipped,
                   isBuiltinUuid(uuid) ? fmt::format("the {} {} comes with the editor, and quadshot has no copy of it",
                                                     what, inQuotes(uuid))
                                       : fmt::format("no {} in the project has the uuid {}", what, inQuotes(uuid))};
        return nullptr;
    }
    const auto [entry, isNew] = faults_.try_emplace(asset, asset->fault);
    std::string& fault = entry->second;
    if (isNew && fault.empty() && !store_.files().exists(asset->file) && store_.isInsideRoot(asset->file)) {
        fault = fmt::format("the {} {} has a .meta, but the file is missing", what,
                            inQuotes(asset->file.filename().string()));
        if (const std::optional<Path> other = findInOtherCase(store_, asset->file))
            fault += "; " + inQuotes(other->filename().string()) + " is spelled in another case";
    }
    if (!fault.empty()) {
        problem = {Warning::Skipped, fault};
        return nullptr;
    }
    if (!asset->twin.empty() && !problem) {
        problem = {Warning::DuplicateUuid, fmt::format("{} and {} have the same uuid; the first is used",
                                                       inQuotes(asset->file.string()), inQuotes(asset->twin.string()))};
    }
    return asset;
}

std::optional<SavedFile> AssetResolver::prefab(const std::string& uuid, std::optional<ui::Problem>& problem,
                                               Diagnostics& diagnostics) {
    const Asset* asset = find(uuid, "prefab", problem);
    if (asset == nullptr) return std::nullopt;
    if (!asset->part.empty()) {
        problem = {Warning::Skipped, "the model " + inQuotes(asset->file.filename().string()) + " is not drawn"};
        return std::nullopt;
    }
    SavedFile file;
    const std::optional<ui::Problem> damage = tryReading(asset->file, "prefab", [&] {
        file = contents(*asset, diagnostics);
        if (!isNodeEntry(file.entry(file.entries->at(0)["data"])))
            throw InputError("its first entry is not a cc.Prefab that refers to a node");
    });
    if (!damage) return file;
    faults_[asset] = damage->message;
    problem = damage;
    return std::nullopt;
}

std::optional<ui::Problem> AssetResolver::tryReading(const Path& file, std::string_view what,
                                                     const std::function<void()>& read, Warning kind) const {
    store_.requireInsideRoot(file, {});
    try {
        read();
        return std::nullopt;
    } catch (const LimitError&) {
        throw;
    } catch (const InputError& error) {
        return ui::Problem{kind, ui::describeUnreadable(what, file, error)};
    }
}

ui::AssetRef<ui::ClipAsset> AssetResolver::makeClip(const std::string& uuid) {
    ui::AssetRef<ui::ClipAsset> clip;
    const Asset* asset = find(uuid, "clip", clip.problem);
    if (asset == nullptr) {
        clip.problem.value().kind = Warning::MissingClip;
        return clip;
    }
    if (!asset->part.empty()) {
        // Only the editor can read a clip that is part of a model.
        clip.asset = std::make_shared<ui::ClipAsset>(ui::ClipAsset{
            .name = Path(asset->meta["name"].text()).stem().string(), .unplayed = {"the nodes of a model"}});
        return clip;
    }
    const auto read = [&] {
        Diagnostics discarded;
        const SavedFile file = contents(*asset, discarded);
        ui::Origin origin;
        const SavedObject user(file, *file.entries, origin);
        clip.asset = std::make_shared<ui::ClipAsset>(
            readClip(file, [&](const Json& reference) { return frame(reference, user); }));
    };
    if (const auto damage = tryReading(asset->file, "clip", read, Warning::MissingClip)) clip.problem = damage;
    return clip;
}

std::unique_ptr<SavedValues> AssetResolver::savedValuesOf(const ui::Document& document,
                                                          const std::string& opened) const {
    return std::make_unique<SavedValueReader>(document, opened, *this);
}

std::optional<ProjectAssets::Place> AssetResolver::placeOf(const std::string& uuid) const {
    const Asset* asset = index_.find(uuid);
    if (asset == nullptr) return std::nullopt;
    if (asset->part.empty() || lowerCase(asset->file.extension().string()) != ".plist") return Place{asset->file};
    return Place{asset->file,
                 asset->meta.has("name") ? asset->meta["name"].text() : Path(asset->part).replace_extension().string()};
}

std::string AssetResolver::shownNameOf(const std::string& uuid) const {
    const std::optional<Place> place = placeOf(uuid.substr(0, uuid.find('+')));
    if (!place) return uuid;
    return place->file.filename().string() + (place->part.empty() ? "" : '#' + place->part);
}

ui::AssetRef<void> AssetResolver::assetWithUuid(ui::AssetKind kind, const std::string& uuid) {
    switch (kind) {
        case ui::AssetKind::Frame: return recall(frames_, &AssetResolver::makeFrame, uuid).as<void>();
        case ui::AssetKind::Font: return recall(fonts_, &AssetResolver::makeFont, uuid).as<void>();
        case ui::AssetKind::Material: return recall(materials_, &AssetResolver::makeMaterial, uuid).as<void>();
        case ui::AssetKind::Atlas: return recall(atlases_, &AssetResolver::makeAtlas, uuid).as<void>();
        case ui::AssetKind::Skeleton: return named(findSpineFiles(*this, uuid), uuid).as<void>();
        case ui::AssetKind::Armature: {
            const std::vector<std::string_view> both = split(uuid, '+');
            return findArmature(*this, std::string(both.front()), std::string(both.back())).as<void>();
        }
        case ui::AssetKind::TileMap: return findTileMap(*this, uuid).as<void>();
    }
    return {};
}

ui::AssetRef<ui::AtlasAsset> AssetResolver::makeAtlas(const std::string& uuid) {
    ui::AssetRef<ui::AtlasAsset> atlas;
    const Asset* asset = find(uuid, "atlas", atlas.problem);
    if (asset == nullptr) return atlas;
    auto made = std::make_shared<ui::AtlasAsset>();
    for (const auto& [key, sub, position] : asset->meta["subMetas"].members())
        made->frames[sub.has("name") ? sub["name"].text() : Path(key).replace_extension().string()] =
            named(makeFrame(sub["uuid"].text()), sub["uuid"].text());
    atlas.asset = std::move(made);
    return atlas;
}

ui::AssetRef<ui::FrameAsset> AssetResolver::frameInFile(const Path& file, const std::string& name) {
    const std::string shown = inQuotes(file.filename().string());
    const auto none = [](std::string why) {
        return ui::AssetRef<ui::FrameAsset>{nullptr, {{Warning::Skipped, std::move(why)}}};
    };
    const std::string& uuid = uuidOfFile(file);
    if (uuid.empty()) return none(shown + " has no .meta that can be read, so it is no asset of the project");
    const ui::AssetRef<ui::AtlasAsset>& atlas = recall(atlases_, &AssetResolver::makeAtlas, uuid);
    if (!atlas.asset) return {nullptr, atlas.problem};

    if (const auto exact = atlas.asset->frames.find(name); exact != atlas.asset->frames.end() && exact->second.asset)
        return exact->second;
    std::vector<std::string_view> names;
    const ui::AssetRef<ui::FrameAsset>* last = nullptr;
    for (const auto& [each, frame] : atlas.asset->frames) {
        if (!frame.asset) continue;
        if (each == Path(name).replace_extension()) return frame;
        names.emplace_back(each);
        last = &frame;
    }
    if (!name.empty()) return none(shown + " has no frame " + inQuotes(name) + didYouMean(name, names));
    if (names.size() == 1) return *last;
    if (names.empty()) return none(shown + " has no sprite frame");
    return none(fmt::format("{} has {} frames; name one, as in {}", shown, names.size(),
                            inQuotes(file.filename().string() + "#" + std::string(names[0]))));
}

const std::string& AssetResolver::uuidOfFile(const Path& file) {
    if (const auto known = uuids_.find(file.string()); known != uuids_.end()) return known->second;
    return uuids_[file.string()] = uuidOf(file, store_);
}

ui::SizedImage AssetResolver::wholeImage(const Path& file) {
    ui::SizedImage whole;
    whole.image.problem = tryReading(file, "image", [&] { whole.size = store_.image(file)->size({.upright = true}); });
    if (whole.image.problem) return whole;
    const std::string& uuid = uuidOfFile(file);
    const Asset* indexed = index_.find(uuid);
    // A file that was copied with its .meta has another's uuid.
    if (indexed != nullptr && store_.files().realPath(indexed->file) == store_.files().realPath(file)) {
        whole.image.asset = makeImage(uuid, whole.image.problem);
    } else {
        whole.image.asset = std::make_shared<ui::ImageAsset>(ui::ImageAsset{.file = file});
    }
    return whole;
}

ui::AssetRef<ui::FontAsset> AssetResolver::readCharMap(const Json& keys, ui::FontAsset font) {
    const Size cell{keys["itemWidth"].integer(), keys["itemHeight"].integer()};
    const std::u32string first = toCodePoints(keys["startChar"].text());
    if (cell.width < 1 || cell.height < 1 || first.size() != 1)
        return {nullptr,
                {{Warning::Skipped, "the label atlas " + inQuotes(font.file.filename().string()) +
                                        " needs an item size and one start character"}}};
    const int size = keys["fontSize"].integer();
    font.kind = ui::FontAsset::Kind::CharMap;
    font.charMap = {.cell = cell,
                    .first = first[0],
                    .size = static_cast<float>(size > 0 ? size : cell.height),
                    .area = font.charMap.area};
    return {std::make_shared<ui::FontAsset>(std::move(font))};
}

std::optional<std::pair<Path, Json>> AssetResolver::readMaterial(const std::string& uuid,
                                                                 std::optional<ui::Problem>& problem) {
    const Asset* asset = find(uuid, "material", problem);
    if (asset == nullptr) {
        problem.value().kind = Warning::MissingMaterial;
        return std::nullopt;
    }
    std::optional<std::pair<Path, Json>> material;
    Diagnostics discarded;
    const auto read = [&] { material.emplace(asset->file, *contents(*asset, discarded).entries); };
    if (const auto damage = tryReading(asset->file, "material", read, Warning::MissingMaterial)) problem = damage;
    return material;
}

std::optional<ui::FilePosition> AssetResolver::findUnpackable(const Asset& asset, const Json& keys) {
    if (keys["packable"].boolean(true)) return std::nullopt;
    return ui::FilePosition{std::make_shared<std::string>(asset.file.string() + ".meta"), keys["packable"].position};
}

ui::Problem AssetResolver::customEffectProblem(const Path& material, const std::optional<ui::Problem>& cause) {
    return {Warning::CustomEffect, "the material " + inQuotes(material.filename().string()) +
                                       " is batched as in the engine, but drawn with the sprite shader" +
                                       (cause ? ": " + cause->message : "")};
}

SavedFile AssetResolver::contents(const Asset& asset, Diagnostics& diagnostics) {
    if (const auto known = contents_.find(&asset); known != contents_.end()) return known->second;
    store_.requireInsideRoot(asset.file, {});
    auto entries = store_.cached<Json>(
        asset.file, diagnostics, [&](Diagnostics& own) { return parseJson(store_.files().read(asset.file), own); });
    return contents_[&asset] = {std::make_shared<std::string>(asset.file.string()), std::move(entries)};
}

std::shared_ptr<const ui::FrameAsset> AssetResolver::readFrame(const Asset& asset, const Json& keys,
                                                               std::shared_ptr<const ui::ImageAsset> image) {
    const auto pair = [&](const char* x, const char* y) { return Vec2(toFloat(keys[x]), toFloat(keys[y])); };
    const Vec2 origin = pair("trimX", "trimY");
    const Vec2 size = pair("width", "height");
    return std::make_shared<ui::FrameAsset>(ui::FrameAsset{.image = std::move(image),
                                                           .layout = {.rect = {origin.x, origin.y, size.x, size.y},
                                                                      .rotated = keys["rotated"].boolean(),
                                                                      .offset = pair("offsetX", "offsetY"),
                                                                      .sourceSize = pair("rawWidth", "rawHeight")},
                                                           .topLeftCaps = pair("borderLeft", "borderTop"),
                                                           .bottomRightCaps = pair("borderRight", "borderBottom"),
                                                           .packable = keys["packable"].boolean(true),
                                                           .unpackableAt = findUnpackable(asset, keys)});
}

std::shared_ptr<const ui::FrameAsset> AssetResolver::standInFrame(const BuiltinArt& art, Vec2 caps) {
    return std::make_shared<ui::FrameAsset>(
        ui::FrameAsset{.image = std::make_shared<ui::ImageAsset>(ui::ImageAsset{.standIn = &art}),
                       .layout = art.layout(),
                       .topLeftCaps = caps,
                       .bottomRightCaps = caps});
}

}  // namespace quadshot::creator
