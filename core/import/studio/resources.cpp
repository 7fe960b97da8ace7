#include "core/import/studio/resources.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "core/base/text.h"

namespace quadshot::studio {
namespace {

/// This many are enough to tell the folders apart.
constexpr std::size_t mostNamesTried = 200;

const std::string& fileOf(const Resource& resource) {
    return resource.isFrame ? resource.sheet : resource.path;
}

void collectNames(const SavedNode& node, std::set<std::string>& names) {
    if (names.size() >= mostNamesTried) return;
    for (const Resource& each : node.pictures) names.insert(fileOf(each));
    names.insert({node.file, node.text.font.path});
    for (const auto& child : node.children) collectNames(*child, names);
}

const BuiltinArt* standInFor(const std::string& name) {
    if (!name.starts_with("Default/") || !name.ends_with(".png")) return nullptr;
    const auto art =
        std::ranges::find(builtinArt(), Path(name).replace_extension().generic_string(), &BuiltinArt::name);
    return art != builtinArt().end() ? &*art : nullptr;
}

template <typename Asset>
ui::AssetRef<Asset> named(ui::AssetRef<Asset> reference, const std::string& name) {
    reference.name = std::make_shared<ui::AssetName>(ui::AssetName{name, name});
    return reference;
}

}  // namespace

Path guessResourceRoot(const Path& file, const SavedFile& saved, const AssetStore& store) {
    std::set<std::string> names;
    collectNames(*saved.root, names);
    for (std::size_t i = 0; i < std::min(saved.sheets.size(), mostNamesTried); ++i) names.insert(saved.sheets[i]);
    for (const TimelineTrack& track : saved.timeline.tracks) {
        for (const Resource& each : track.pictures) {
            if (names.size() < mostNamesTried) names.insert(fileOf(each));
        }
    }
    names.erase("");

    const FileSystem& files = store.files();
    std::pair<std::ptrdiff_t, Path> best{0, file.parent_path()};
    for (Path folder = files.entryPath(file); folder.has_relative_path() && best.first < std::ssize(names);) {
        folder = folder.parent_path();
        const auto found = std::ranges::count_if(names, [&](const std::string& name) {
            const Path path = files.join(folder, name);
            return store.isInsideRoot(path) && files.exists(path);
        });
        if (found > best.first) best = {found, files.fromWorkingFolder(folder)};
    }
    return best.second;
}

Resources::Found Resources::find(const std::string& name, std::string_view what) const {
    if (name.empty()) return {};
    const Path path = store_.files().join(root_, name);
    store_.requireInsideRoot(path, {});
    try {
        store_.files().requireFile(path);
        return {.file = path};
    } catch (const InputError& error) {
        return {.problem = ui::Problem{Warning::Skipped,
                                       fmt::format("the {} {} is missing: {}", what, inQuotes(name), error.what())}};
    }
}

void Resources::addSheet(const std::string& name) {
    const auto [entry, isNew] = sheetFaults_.try_emplace(name);
    if (!isNew) return;
    const auto [file, problem] = find(name, "sheet");
    if (problem) entry->second = problem->message;
    if (!file) return;
    try {
        const auto sheet = store_.read(*file, readPlistSheet, diagnostics_);
        for (const SheetPage& page : sheet->pages) {
            const auto image = std::make_shared<ui::ImageAsset>(ui::ImageAsset{
                .file = store_.files().join(file->parent_path(), page.image), .pixelFormat = page.pixelFormat});
            // Without its image, the engine has none of its frames. One outside the root is refused when it is drawn.
            if (store_.isInsideRoot(image->file)) store_.files().requireFile(image->file);
            for (const auto& [frame, layout] : page.frames)
                frames_.try_emplace(frame, std::make_shared<ui::FrameAsset>(ui::FrameAsset{image, layout}));
        }
    } catch (const LimitError&) {
        throw;
    } catch (const InputError& error) {
        entry->second = ui::describeUnreadable("sheet", *file, error);
    }
}

ui::AssetRef<ui::FrameAsset> Resources::frameNamed(const Resource& resource) {
    addSheet(resource.sheet);
    if (const auto found = frames_.find(resource.path); found != frames_.end()) return {found->second};
    const std::string& fault = sheetFaults_[resource.sheet];
    return {nullptr, ui::Problem{Warning::Skipped,
                                 !fault.empty() ? fault : "no sheet has the frame " + inQuotes(resource.path)}};
}

ui::AssetRef<ui::FrameAsset> Resources::wholeImage(const std::string& name) {
    const auto frameOf = [](ui::ImageAsset image, const FrameLayout& layout) {
        return std::make_shared<ui::FrameAsset>(
            ui::FrameAsset{std::make_shared<ui::ImageAsset>(std::move(image)), layout});
    };
    const auto [file, problem] = find(name, "image");
    if (const BuiltinArt* art = standInFor(name); !file && art != nullptr)
        return {usesStandIns ? frameOf({.standIn = art}, art->layout()) : nullptr};
    if (!file) return {nullptr, problem};
    try {
        const Vec2 size = store_.image(*file)->header().size.vector();
        // The border of a nine-patch holds its marks (Sprite::setTextureRect).
        const bool isNinePatch = name.ends_with(".9.png") && size.x > 2 && size.y > 2;
        return {frameOf({.file = *file}, FrameLayout::untrimmed(isNinePatch ? Rect{1.3F, 1.3F, size.x - 2, size.y - 2}
                                                                            : Rect{0, 0, size.x, size.y}))};
    } catch (const LimitError&) {
        throw;
    } catch (const InputError& error) {
        return {nullptr, ui::Problem{Warning::Skipped, ui::describeUnreadable("image", *file, error)}};
    }
}

ui::AssetRef<ui::FrameAsset> Resources::picture(const Resource& resource) {
    if (resource.path.empty()) return {};
    if (resource.isFrame) return named(frameNamed(resource), resource.path);
    const auto [image, isNew] = images_.try_emplace(resource.path);
    if (isNew) image->second = named(wholeImage(resource.path), resource.path);
    return image->second;
}

ui::AssetRef<ui::FrameAsset> Resources::pictureOrFrame(const Resource& resource) {
    const ui::AssetRef<ui::FrameAsset> found = picture(resource);
    return !found.asset && frames_.contains(resource.path) ? named(frameNamed(resource), resource.path) : found;
}

ui::AssetRef<ui::FontAsset> Resources::font(const SavedNode& node) {
    using Kind = ui::FontAsset::Kind;
    const std::string& name = node.text.font.path;
    const Kind kind = node.kind == Class::TextAtlas    ? Kind::CharMap
                      : node.kind == Class::TextBMFont ? Kind::Bitmap
                                                       : Kind::TrueType;
    const auto [file, problem] = find(name, kind == Kind::CharMap ? "image" : "font");
    if (!file) return named<ui::FontAsset>({nullptr, problem}, name);
    return named<ui::FontAsset>(
        {std::make_shared<ui::FontAsset>(ui::FontAsset{.kind = kind, .file = *file, .charMap = node.text.cells})},
        name);
}

}  // namespace quadshot::studio
