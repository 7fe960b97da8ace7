#include "core/record/live_assets.h"

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/record/live_effect.h"
#include "core/ui/setters.h"

namespace quadshot::record {
namespace {

Vec2 pairAt(const Json& numbers, std::size_t first = 0) {
    return {numbers.at(first).number(), numbers.at(first + 1).number()};
}

Json listOf(std::initializer_list<float> numbers) {
    return Json::arrayOf(numbers);
}

/// Writes all that a state says of a frame besides its image, without what is usual.
void describeLayout(const ui::FrameAsset& frame, Vec2 imageSize, Json& out) {
    const FrameLayout& layout = frame.layout;
    const Rect& rect = layout.rect;
    if (rect != Rect{0, 0, imageSize.x, imageSize.y})
        out.set("rect", listOf({rect.x, rect.y, rect.width, rect.height}));
    if (layout.rotated) out.set("rotated", true);
    if (layout.offset != Vec2(0)) out.set("offset", listOf({layout.offset.x, layout.offset.y}));
    if (layout.sourceSize != rect.size()) out.set("sourceSize", listOf({layout.sourceSize.x, layout.sourceSize.y}));
    if (frame.topLeftCaps != Vec2(0) || frame.bottomRightCaps != Vec2(0))
        out.set("insets",
                listOf({frame.topLeftCaps.x, frame.topLeftCaps.y, frame.bottomRightCaps.x, frame.bottomRightCaps.y}));
    if (frame.flipped.x) out.set("flipX", true);
    if (frame.flipped.y) out.set("flipY", true);
}

ui::FrameAsset liveFrameOf(const Json& facts) {
    const Vec2 corner = pairAt(facts["rect"]);
    const Vec2 size = pairAt(facts["rect"], 2);
    return {.image = nullptr,
            .layout = {.rect = {corner.x, corner.y, size.x, size.y},
                       .rotated = facts["rotated"].boolean(),
                       .offset = pairAt(facts["offset"]),
                       .sourceSize = pairAt(facts["sourceSize"])},
            .topLeftCaps = pairAt(facts["insets"]),
            .bottomRightCaps = pairAt(facts["insets"], 2),
            .flipped = {facts["flipped"].at(0).boolean(), facts["flipped"].at(1).boolean()}};
}

}  // namespace

LiveAssets::LiveAssets(const Dump& dump, const StoredFiles& stored, ProjectView& project)
    : dump_(dump),
      stored_(stored),
      project_(project),
      request_(project.requestFor(project.state())),
      named_(request_, {}, true) {
    named_.useProject(project.editor(), project.savedScene().file);
    for (const Json::Member& frame : dump.json["frames"].members()) frames_[frame.key] = &frame.value;
}

const Json& LiveAssets::frameFacts(const std::string& key) const {
    static const Json none;
    const auto found = frames_.find(key);
    return found != frames_.end() ? *found->second : none;
}

const Path* LiveAssets::storedImageOf(const Json& frameFacts) const {
    const auto found = stored_.images.find(frameFacts["texture"].integer(-1));
    return found != stored_.images.end() ? &found->second : nullptr;
}

const Json& LiveAssets::textureOf(const Json& frameFacts) const {
    return dump_.json["textures"].at(static_cast<std::size_t>(frameFacts["texture"].integer(-1)));
}

LiveAsset LiveAssets::made(ui::AssetKind kind, Json written) {
    ParseContext context{dump_.file, request_.diagnostics};
    const ui::AssetRef<void> asset = named_.read(kind, Value(written, context, ""), written.text());
    return {asset, std::move(written)};
}

LiveAsset LiveAssets::missing(ui::AssetKind kind, std::string_view what, const std::string& uuid) {
    if (!uuid.starts_with("made"))
        differences_.insert(fmt::format("the {} {} (not in the project)", what, shortened(uuid)));
    // Its nodes are then listed as skipped, and are not left out in silence.
    return made(kind, std::string(NamedAssets::missingPrefix).append(what));
}

Json LiveAssets::describeTexture(const Json& frame) {
    const Json& texture = textureOf(frame);
    if (const auto place = project_.assets().placeOf(texture["uuid"].text()))
        return Json().set("image", project_.nameOfFile(place->file));
    const Path* stored = storedImageOf(frame);
    if (stored == nullptr) return {};
    Json described = Json().set("image", stored->filename().string());
    if (texture["nearest"].boolean()) described.set("filter", "nearest");
    if (texture["repeats"].boolean()) described.set("repeats", true);
    if (texture["premultiplied"].boolean()) described.set("premultiplied", true);
    return described;
}

LiveAsset LiveAssets::ofFrame(const std::string& key, const ui::AssetRef<void>& read) {
    const Json& facts = frameFacts(key);
    const std::shared_ptr<const ui::FrameAsset> saved = read.as<ui::FrameAsset>().asset;
    if (saved && saved->image->standIn != nullptr)
        return {read, project_.nameOfBuiltIn(saved->image->standIn->name, key)};
    const bool isInProject = project_.assets().placeOf(key).has_value();
    if (isInProject && (!saved || facts.isNull() || saved->image->targetSize)) return {read, project_.nameOf(key)};
    ui::FrameAsset live = liveFrameOf(facts);
    Vec2 imageSize = pairAt(textureOf(facts)["size"]);
    Json written;
    if (saved) {
        const Vec2 savedSize = project_.assets().wholeImage(saved->image->file).size.vector();
        const bool isOnOwnImage = textureOf(facts).has("uuid");
        const bool isStale =
            isOnOwnImage ? imageSize != savedSize : live.layout.rect.size() != saved->layout.rect.size();
        if (isStale) differences_.insert(read.name->shown);
        // A build may have moved it to a page, and an image that has changed since has another trim.
        if (isStale || !isOnOwnImage) live.layout = saved->layout;
        live.image = saved->image;
        if (ui::isSameFrame(&live, saved.get())) return {read, project_.nameOf(key)};
        written.set("image", project_.nameOfFile(saved->image->file));
        imageSize = savedSize;
    } else {
        written = describeTexture(facts);
        if (written.isNull()) return missing(ui::AssetKind::Frame, "image", key);
        if (!key.starts_with("made"))
            differences_.insert(fmt::format("the image {} (not in the project)", shortened(key)));
    }
    describeLayout(live, imageSize, written);
    return made(ui::AssetKind::Frame, std::move(written));
}

LiveAsset LiveAssets::ofMaterial(const std::string& key, const ui::AssetRef<void>& read) {
    // A script may have changed the values of a material that the project has.
    const Json& facts = dump_.json["materials"][key];
    if (facts.isNull() && project_.assets().placeOf(key)) return {read, project_.nameOf(key)};
    if (const auto builtIn = read.as<ui::MaterialAsset>().asset; builtIn && facts.isNull())
        return {read, project_.nameOfBuiltIn(builtIn->grey           ? "grey"
                                             : builtIn->name.empty() ? "sprite"
                                                                     : builtIn->name,
                                             key)};
    Json written = Json::Object();
    if (project_.assets().placeOf(facts["uuid"].text())) written.set("file", project_.nameOf(facts["uuid"].text()));
    if (facts["isCopy"].boolean() || facts.isNull()) written.set("copy", ++materialCopies_);
    if (facts["grey"].boolean()) written.set("grey", true);
    if (facts["blend"].isText()) written.set("blend", facts["blend"]);
    if (facts["values"].isObject()) written.set("values", facts["values"]);
    if (!written.has("file") || !facts.has("passes")) return made(ui::AssetKind::Material, std::move(written));

    const ui::AssetRef<void> file = withUuid(ui::AssetKind::Material, facts["uuid"].text());
    const auto nameTexture = [&](const Json& texture, const ui::ImageAsset* saved) {
        const auto place = project_.assets().placeOf(textureOf(texture)["uuid"].text());
        const bool isKnown =
            place && ((saved != nullptr && saved->file == place->file) || place->file.extension() == ".rt");
        return isKnown ? Json() : describeTexture(texture);
    };
    if (const auto saved = file.as<ui::MaterialAsset>().asset; saved && saved->effect)
        addEffectChanges(facts, *saved->effect, nameTexture, request_.store, written);
    if (written.members().size() == 1) return {file, written["file"]};
    return made(ui::AssetKind::Material, std::move(written));
}

LiveAsset LiveAssets::ofFile(ui::AssetKind kind, const std::string& uuid, const ui::AssetRef<void>& read) {
    if (kind == ui::AssetKind::Font && stored_.fonts.contains(uuid) && !project_.assets().placeOf(uuid))
        return made(kind, stored_.fonts.at(uuid).filename().string());
    std::vector<std::string> names;
    for (const std::string_view part : split(uuid, '+')) {
        if (project_.assets().placeOf(std::string(part))) {
            names.push_back(project_.nameOf(std::string(part)));
        } else {
            return missing(kind, kind == ui::AssetKind::Font ? "font" : "asset", uuid);
        }
    }
    return {read, kind == ui::AssetKind::Armature ? Json().set("data", names.front()).set("atlas", names.back())
                                                  : Json(names.front())};
}

const LiveAsset& LiveAssets::resolve(ui::AssetKind kind, const ui::AssetRef<void>& read) {
    const std::string key = read.isSet() && read.name ? read.name->uuid : "";
    const auto [entry, isNew] = known_.try_emplace({kind, key});
    if (isNew && !key.empty())
        entry->second = kind == ui::AssetKind::Frame      ? ofFrame(key, read)
                        : kind == ui::AssetKind::Material ? ofMaterial(key, read)
                                                          : ofFile(kind, key, read);
    return entry->second;
}

}  // namespace quadshot::record
