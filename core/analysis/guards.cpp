#include "core/analysis/guards.h"

#include <algorithm>
#include <optional>
#include <string>
#include <unordered_map>

#include "core/import/editor_importer.h"
#include "core/ui/clip_player.h"

namespace quadshot {
namespace {

/// Gives nothing for a file that is no recording, or one that did not watch.
std::optional<std::map<std::string, Uses>> changesSeenBy(const Path& recording, const FileSystem& files) {
    Json state;
    try {
        Diagnostics discarded;
        state = parseJson(files.read(recording), discarded);
    } catch (const InputError&) {
        return std::nullopt;
    }
    if (!state["recorded"].has("changes")) return std::nullopt;
    std::map<std::string, Uses> seen;
    for (const Json& path : state["recorded"]["changes"]["labels"].items()) seen[path.text()] |= use::text;
    for (const Json& path : state["recorded"]["changes"]["restless"].items())
        seen[path.text()] |= use::text | use::restlessText;
    for (const Json& path : state["recorded"]["changes"]["orders"].items())
        seen[path.text()] |= use::childOrder | use::restacks;
    return seen;
}

template <typename Map, typename Key>
Uses usesAt(const Map& map, const Key& key) {
    const auto found = map.find(key);
    return found != map.end() ? found->second : Uses{0};
}

/// The key is the line and the column at which an entry of the file now starts.
std::map<std::pair<int, int>, Uses> usesByPosition(const Path& file, const ScriptUse& scripts,
                                                   const FileSystem& files) {
    const std::string name = files.realPath(file).string();
    std::map<std::pair<int, int>, Uses> uses;
    auto next = scripts.byPlace.lower_bound({name, 0});
    const auto isInFile = [&] { return next != scripts.byPlace.end() && next->first.first == name; };
    if (!isInFile()) return uses;
    Diagnostics discarded;
    const Json entries = parseJson(files.read(file), discarded);
    for (; isInFile(); ++next) {
        const TextPosition position = entries.at(next->first.second).position;
        uses[{position.line, position.column}] = next->second;
    }
    return uses;
}

bool comesFromPrefab(const ui::Node& node) {
    return node.origin.object.file && node.origin.object.file->ends_with(".prefab");
}

template <typename... T>
bool hasAnyOf(const ui::Node& node) {
    return std::ranges::any_of(node.components,
                               [](const ui::Component& each) { return (std::holds_alternative<T>(each) || ...); });
}

}  // namespace

ProjectUses::ProjectUses(const ui::Document& document, const FileSystem& files) {
    std::set<std::string_view> names;
    const auto add = [&](const ui::Origin& origin) {
        if (origin.object.file) names.insert(*origin.object.file);
    };
    for (NodeId id = 0; id < document.size(); ++id) {
        add(document[id].origin);
        for (const ui::Component& component : document[id].components) add(ui::baseOf(component).origin);
    }
    for (const std::string_view name : names) focus_.insert(files.realPath(name));
}

std::shared_ptr<const ProjectUse> ProjectUses::around(const Path& saved, AssetStore& store) {
    const FileSystem& files = store.files();
    const EditorImporter* editor = editorOf(files, saved);
    Diagnostics discarded;
    const Settings flags;
    const Config config;
    const auto assets = editor != nullptr ? editor->assetsAround({saved, flags, config, store, discarded}) : nullptr;
    if (!assets) return std::make_shared<ProjectUse>();

    const Path folder = files.realPath(editor->referencesAround({saved, flags, config, store, discarded})->folder());
    const Path unlisted = assets->uuidOfFile(saved).empty() ? saved : Path();
    std::shared_ptr<const ProjectUse>& known = known_[unlisted.empty() ? folder : unlisted];
    if (known) return known;
    ProjectUse project{.scripts = scanScriptUse(*assets, store, unlisted, focus_), .recordings = {}};
    std::error_code ignored;
    for (const FileSystem::Entry& entry : files.list(folder / "recordings", ignored)) {
        if (!entry.isFile || entry.path.extension() != ".json" || !store.isInsideRoot(entry.path)) continue;
        if (auto seen = changesSeenBy(entry.path, files))
            project.recordings[files.realPath(entry.path)] = std::move(*seen);
    }
    return known = std::make_shared<const ProjectUse>(std::move(project));
}

Guards::Guards(const LoadedScene& scene)
    : document_(scene.document.get()), uses_(document_ != nullptr ? document_->size() : 0), isSkipped_(uses_.size()) {
    if (document_ == nullptr) return;
    for (NodeId id = 0; id < uses_.size(); ++id) addComponents(id);
    std::set<std::string> skipped;
    for (const SkippedNode& node : scene.skipped) skipped.insert(node.path);
    document_->forEachWithPath([&](NodeId id, const std::string& path) {
        if (skipped.contains(path)) isSkipped_[id] = true;
        return !skipped.empty();
    });
    passDown();
}

Guards::Guards(const LoadedScene& scene, const ProjectUse& project, const FileSystem& files) : Guards(scene) {
    imagesOfEffects_ = project.scripts.imagesOfEffects;
    addScripts(project.scripts, files);
    passDown();
    addRecordings(scene, project, files);
}

void Guards::addComponents(NodeId id) {
    const ui::Node& node = (*document_)[id];
    if (hasAnyOf<ui::Button, ui::Slider, ui::ScrollView, ui::EditBox, ui::RichText>(node)) uses_[id] |= use::touches;
    if (hasAnyOf<ui::EditBox>(node)) uses_[id] |= use::textsOfChildren;
    isSkipped_[id] = hasAnyOf<ui::Undrawn>(node);
    for (const ui::Problem& problem : node.problems) {
        if (problem.kind == Warning::Skipped) isSkipped_[id] = true;
    }
    for (const ui::Component& component : node.components) {
        const auto* script = std::get_if<ui::Script>(&component);
        if (script != nullptr && script->extendsControl) uses_[id] |= use::touches;
        const auto* box = std::get_if<ui::EditBox>(&component);
        if (box != nullptr && box->textLabel != noNode) uses_[box->textLabel] |= use::text;
        const auto* slider = std::get_if<ui::Slider>(&component);
        if (slider != nullptr && slider->handle != noNode) uses_[slider->handle] |= use::touches;
        if (const auto* animation = std::get_if<ui::Animation>(&component)) {
            for (const auto& clip : animation->clips) addClip(id, clip);
            addClip(id, animation->playing);
        }
    }
    const auto isUnplayed = [](const ui::Problem& problem) { return problem.kind == Warning::AnimationNotPlayed; };
    if (std::ranges::any_of(node.problems, isUnplayed)) uses_[id] |= use::moves | use::movesBelow;
}

void Guards::addClip(NodeId id, const ui::AssetRef<ui::ClipAsset>& clip) {
    if (!clip.asset) {
        uses_[id] |= use::when(clip.problem.has_value(), use::moves | use::movesBelow | use::text | use::textsBelow);
        return;
    }
    for (const std::string& property : clip.asset->unplayed)
        uses_[id] |= use::when(property.ends_with("string"), use::text | use::textsBelow);
    uses_[id] |= use::when(!clip.asset->unplayed.empty(), use::moves | use::movesBelow);
    for (const ui::Track& track : clip.asset->tracks) {
        const NodeId target = ui::followNames(*document_, id, track.path);
        if (target == noNode) continue;
        const std::string& name = track.property->name;
        const bool onlyTints = track.uniform || name.ends_with("color") || name.ends_with("opacity");
        if (!onlyTints) uses_[target] |= name.ends_with("string") ? use::text : use::moves;
    }
}

void Guards::addScripts(const ScriptUse& scripts, const FileSystem& files) {
    std::unordered_map<std::string, std::map<std::pair<int, int>, Uses>> byFile;
    const auto usesOf = [&](const ui::FilePosition& place) {
        if (!place.file) return Uses{0};
        const auto [file, isNew] = byFile.try_emplace(*place.file);
        if (isNew) file->second = usesByPosition(*place.file, scripts, files);
        return usesAt(file->second, std::pair(place.position.line, place.position.column));
    };
    for (NodeId id = 0; id < uses_.size(); ++id) {
        const ui::Node& node = (*document_)[id];
        Uses& uses = uses_[id];
        uses |= usesOf(node.origin.object);
        for (const ui::Component& component : node.components) uses |= usesOf(ui::baseOf(component).origin.object);
        if (!node.identity.fileId.empty()) uses |= usesAt(scripts.byFileId, node.identity.fileId);
        if (comesFromPrefab(node)) uses |= usesAt(scripts.byNameInPrefabs, node.name);
        // A script makes the names of numbered nodes from their stem.
        for (const std::string& name : {node.name, node.name.substr(0, node.name.find_last_not_of("0123456789") + 1)}) {
            if (!name.empty()) uses |= usesAt(scripts.byName, name);
        }
        if (node.isSpawned) uses |= use::when(has(node.parent, use::text), use::text);
    }
}

void Guards::addRecordings(const LoadedScene& scene, const ProjectUse& project, const FileSystem& files) {
    const Path opened = scene.description.file;
    const auto own = document_->recording ? changesSeenBy(opened, files) : std::nullopt;
    std::map<std::string, Uses> byPath = own.value_or(std::map<std::string, Uses>());
    std::map<std::string, Uses> byName;
    for (const auto& [file, seen] : project.recordings) {
        if (own && file == files.realPath(opened)) continue;
        for (const auto& [path, uses] : seen) {
            byPath[path] |= uses;
            const std::string step = path.substr(path.rfind('/') + 1);
            byName[step.substr(0, step.find('['))] |= uses;
        }
    }
    uses_[ui::Document::top] |= usesAt(byPath, "/");
    document_->forEachWithPath([&](NodeId id, const std::string& path) {
        const ui::Node& node = (*document_)[id];
        // What a recording saw of a text decides, in place of what the files suggest.
        if (own && document_->isActiveInTree(id)) uses_[id] &= static_cast<Uses>(~use::text);
        uses_[id] |= usesAt(byPath, path);
        if (comesFromPrefab(node)) uses_[id] |= usesAt(byName, node.name);
        if (node.isSpawned) uses_[id] |= static_cast<Uses>(uses_[node.parent] & (use::text | use::restlessText));
        return true;
    });
}

void Guards::passDown() {
    for (std::vector<NodeId> left{ui::Document::top}; !left.empty();) {
        const NodeId id = left.back();
        left.pop_back();
        for (const NodeId child : (*document_)[id].children) {
            uses_[child] |= use::passedDown(uses_[id]);
            left.push_back(child);
        }
    }
}

}  // namespace quadshot
