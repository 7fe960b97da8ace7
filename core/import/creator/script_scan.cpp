#include <algorithm>
#include <array>
#include <cctype>
#include <deque>
#include <functional>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/import/creator/asset_index.h"
#include "core/import/creator/saved_object.h"
#include "core/import/creator/script_classes.h"
#include "core/import/creator/script_motion.h"
#include "core/import/creator/script_words.h"
#include "core/import/creator/text_search.h"
#include "core/import/creator_classes.h"
#include "core/import/script_use.h"
#include "core/scene/effect/effect.h"

namespace quadshot::creator {
namespace {

/// `name` is that of a node, or of a property that holds some.
Uses motionOf(std::string_view name, const ScriptMotion& motion) {
    return use::when(motion.names.contains(name),
                     use::moves | use::when(motion.names.contains("children"), use::movesBelow));
}

struct ScriptHabits {
    /// These say what the script may do with its own node, and with one that it holds or names.
    Uses own = 0;
    Uses others = use::text | use::known;
    std::string base{};
    /// These are of the script and of the classes that it extends.
    std::vector<const ScriptMotion*> motions{};

    /// `key` is that of a saved property, which holds some nodes.
    Uses ofHeld(std::string_view key) const {
        if (key.starts_with("_N$")) key.remove_prefix(3);
        Uses uses = others;
        for (const ScriptMotion* motion : motions) uses |= motionOf(key, *motion);
        return uses;
    }
};

/// Finds the habits that a source's words suggest, and the names that may be those of nodes.
class HabitFinder {
public:
    explicit HabitFinder(const ScriptWords& script) {
        using enum ScriptWords::Kind;
        std::string_view previous;
        for (const auto& [kind, text] : script.tokens()) {
            if (kind == Word) addWord(text, std::exchange(previous, text), script.before(text));
            if (kind == String) addString(text);
            if (kind == Step) names_.push_back(text);
        }
    }

    ScriptHabits habits() const {
        using namespace use;
        const bool setsText = (seen_ & text) != 0;
        const auto own =
            static_cast<Uses>((seen_ & ~textsBelow) | when(setsText && (seen_ & childOrder) != 0, textsOfChildren) |
                              when(setsText && searchesOwnNode_, textsBelow));
        return {.own = own, .others = static_cast<Uses>(own | text | known | when(setsText, seen_ & textsBelow))};
    }
    const std::vector<std::string_view>& names() const { return names_; }

private:
    void addString(std::string_view text) {
        if (text.starts_with("touch") || text.starts_with("mouse")) seen_ |= use::touches;
        if (text == "string") seen_ |= use::text;
    }

    void addWord(std::string_view word, std::string_view previous, std::string_view before) {
        constexpr auto ordering =
            std::to_array<std::string_view>({"setSiblingIndex", "getSiblingIndex", "zIndex", "setLocalZOrder"});
        if (word.starts_with("TOUCH_") || word.starts_with("MOUSE_")) seen_ |= use::touches;
        if (std::ranges::count(ordering, word) > 0) seen_ |= use::ownIndex;
        if (word == "insertChild" || (word != "getSiblingIndex" && std::ranges::count(ordering, word) > 0))
            seen_ |= use::restacks;
        if (word == "children" || word == "_children" || word == "getChildren" || word == "insertChild") {
            seen_ |= use::childOrder;
            seen_ |= use::when(previous == "parent" || previous == "getParent", use::ownIndex);
            seen_ |= use::when(before.ends_with("]."), use::ordersBelow);
        }
        if (!before.ends_with('.')) return;
        if (word == "string") seen_ |= use::text;
        if (word == "getComponentInChildren" || word == "getComponentsInChildren") {
            seen_ |= use::textsBelow;
            searchesOwnNode_ = searchesOwnNode_ || previous == "this" || previous == "node";
        }
        // UI frameworks make a member of each node's name. A plain word, such as "label", is seldom one of those.
        const auto joinsWords = [](unsigned char c) { return c == '_' || std::isupper(c) != 0; };
        if (std::ranges::any_of(word.substr(1), joinsWords)) names_.push_back(word);
    }

    Uses seen_ = 0;
    bool searchesOwnNode_ = false;
    std::vector<std::string_view> names_;
};

class ScriptScanner {
public:
    ScriptScanner(ProjectAssets& assets, const AssetStore& store, const Path& unlisted, const std::set<Path>& focus)
        : assets_(assets), store_(store), unlisted_(unlisted), focus_(focus) {
        std::string text;
        for (const Path& file : focus) {
            idsInFocus_.insert(assets.uuidOfFile(file));
            if (store.files().readInto(file.string(), text, static_cast<std::size_t>(limits::fileBytes.max)))
                forEachValueOf("fileId", text, [&](std::string_view id) { idsInFocus_.emplace(id); });
        }
        idsInFocus_.erase("");
    }

    ScriptUse run() && {
        readScripts();
        for (const char* extension : {".scene", ".fire", ".prefab"})
            forEachFile(extension, std::bind_front(&ScriptScanner::bearsOnFocus, this),
                        std::bind_front(&ScriptScanner::readSaved, this));
        forEachFile(".anim", mayHaveLongPath, std::bind_front(&ScriptScanner::readClip, this));
        for (const auto& [uuid, places] : roots_) {
            const Uses uses = ofRoots_[uuid];
            for (const auto& [place, isChild] : uses != 0 ? places : Places())
                found_.byPlace[place] |= isChild ? use::passedDown(uses) : uses;
        }
        for (const auto& [component, node] : owners_) {
            if (const auto held = found_.byFileId.find(component); held != found_.byFileId.end()) {
                const Uses uses = held->second;
                found_.byFileId[node] |= uses;
            }
        }
        return std::move(found_);
    }

private:
    /// Each place comes with whether it is that of a child.
    using Places = std::vector<std::pair<ScriptUse::Place, bool>>;

    void readScripts() {
        std::string source;
        for (const char* extension : {".ts", ".js"}) {
            for (const Path& file : assets_.filesEndingIn(extension)) {
                if (file.string().ends_with(".d.ts") || !store_.isInsideRoot(file) ||
                    !store_.files().readInto(file.string(), source, static_cast<std::size_t>(limits::fileBytes.max)))
                    continue;
                const ScriptWords words(source);
                const HabitFinder finder(words);
                ScriptHabits habits = finder.habits();
                habits.base = findExtendsClause(source);
                const ScriptMotion& motion = motions_.emplace_back(findScriptMotion(words));
                habits.motions = {&motion};
                habits.own |= use::when(motion.movesOwnNode, use::moves);
                habits.own |= use::when(motion.movesOwnChildren, use::movesBelow);
                for (const std::string_view name : finder.names()) {
                    found_.byName[std::string(name)] |= static_cast<Uses>(habits.others | motionOf(name, motion));
                }
                const std::string& uuid = assets_.uuidOfFile(file);
                if (!uuid.empty()) byId_[scriptId(uuid)] = byId_[uuid] = habits;
                byStem_[file.stem().string()] = habits;
            }
        }
    }

    /// A script whose source is missing may be there to set the text of its node.
    ScriptHabits habitsOf(const Json& script) const {
        constexpr int longestChain = 16;
        const auto known = byId_.find(script["__type__"].text());
        if (known == byId_.end()) return {.own = use::text};
        ScriptHabits habits = known->second;
        auto base = byStem_.find(habits.base);
        for (int depth = 0; depth < longestChain && base != byStem_.end(); ++depth) {
            habits.own |= base->second.own;
            habits.others |= base->second.others;
            habits.motions.push_back(base->second.motions[0]);
            base = byStem_.find(base->second.base);
        }
        return habits;
    }

    /// Parsing takes many times as long as a search of the text, which `matters` makes first.
    void forEachFile(const char* extension, const std::function<bool(const Source&)>& matters,
                     const std::function<void(const SavedFile&)>& read) const {
        const FileSystem& files = store_.files();
        std::vector<Path> listed = assets_.filesEndingIn(extension);
        if (unlisted_.extension() == extension) listed.push_back(unlisted_);
        for (const Path& file : listed) {
            if (!store_.isInsideRoot(file)) continue;
            try {
                Source source = files.read(file);
                if (!matters(source)) continue;
                Diagnostics discarded;
                read({std::make_shared<std::string>(files.realPath(file).string()),
                      std::make_shared<Json>(parseJson(std::move(source), discarded))});
            } catch (const InputError&) {
                // The game cannot load a damaged file either, so that file uses nothing.
                continue;
            }
        }
    }

    /// Another file can hold a prefab, reach into an instance of one, or show an image with an effect.
    bool bearsOnFocus(const Source& source) {
        const std::string_view text = source.bytes;
        if (focus_.empty() || focus_.contains(store_.files().realPath(source.file))) return true;
        bool bears = text.find("TargetOverrideInfo") != std::string_view::npos;
        const auto look = [&](std::string_view id) { bears = bears || idsInFocus_.contains(id); };
        forEachValueOf("__uuid__", text, look);
        // A copy of one of Creator 3's prefabs shares its file ids.
        if (text.find("CompPrefabInfo") != std::string_view::npos) forEachValueOf("fileId", text, look);
        for (const std::string_view key : {R"(materials")", R"(Material")"}) {
            for (std::size_t at = text.find(key); !bears && at != std::string_view::npos; at = text.find(key, at + 1)) {
                const std::size_t start = std::min(text.find_first_not_of(": \t\r\n", at + key.size()), text.size());
                const std::string_view value = text.substr(start, text.find('}', start) - start);
                if (value.starts_with("null") || value.starts_with("[]")) continue;
                forEachValueOf("__uuid__", value, [&](std::string_view uuid) { bears = hasEffect(std::string(uuid)); });
            }
        }
        return bears;
    }

    void readSaved(const SavedFile& file) {
        const bool isInPrefab = isPrefab(file);
        if (isInPrefab)
            roots_.emplace_back(assets_.uuidOfFile(*file.name),
                                placesOf(file, file.entry(file.entries->at(0)["data"])));
        for (const Json& entry : file.entries->items()) {
            const std::string& type = entry["__type__"].text();
            const Json& node = file.entry(entry["node"]);
            if (const std::string& id = file.entry(entry["__prefab"])["fileId"].text(); isInPrefab && !id.empty())
                owners_.emplace_back(id, fileIdOf(file, node));
            noteImageOfEffect(entry);
            if (type == "cc.BlockInputEvents") {
                mark(file, node, use::touches);
            } else if (type == "cc.RigidBody" || type == "cc.RigidBody2D") {
                mark(file, node, use::moves);
            } else if (type == "cc.TargetOverrideInfo") {
                readTargetOverride(file, entry);
            } else if (type == "CCPropertyOverrideInfo") {
                markHeld(file, entry["value"], use::text);
            } else if (kindOfClass(type) == ClassKind::Script) {
                const ScriptHabits habits = habitsOf(entry);
                const bool isComponent = entry.has("_objFlags") || byId_.contains(type);
                mark(file, node, isComponent ? habits.own : habits.others);
                for (const Json::Member& member : entry.members()) {
                    if (member.key != "node") markHeld(file, member.value, habits.ofHeld(member.key));
                }
            }
        }
    }

    /// Creator 3 saves a reference into a prefab's instance apart from the script that holds it.
    void readTargetOverride(const SavedFile& file, const Json& entry) {
        const Json& source = file.entry(entry["source"]);
        const bool isScript = kindOfClass(source["__type__"].text()) == ClassKind::Script;
        const Json::Array& path = file.entry(entry["targetInfo"])["localID"].items();
        if (path.empty() || !(isScript || isNodeEntry(source))) return;
        found_.byFileId[path.back().text()] |= isScript ? habitsOf(source).ofHeld(entry["propertyPath"].at(0).text())
                                                        : static_cast<Uses>(use::text | use::childOrder);
    }

    void markHeld(const SavedFile& file, const Json& value, Uses uses) {
        if (value.has("__id__")) {
            const Json& held = file.entry(value);
            mark(file, isNodeEntry(held) ? held : file.entry(held["node"]), uses);
        }
        if (value.has("__uuid__")) ofRoots_[value["__uuid__"].text()] |= uses;
        for (const Json& item : value.items()) markHeld(file, item, uses);
        for (const Json::Member& member : value.members()) markHeld(file, member.value, uses);
    }

    static ScriptUse::Place placeOf(const SavedFile& file, const Json& entry) {
        return {*file.name, static_cast<std::size_t>(&entry - file.entries->items().data())};
    }

    /// The root of an instance has only its stub's place, so its components and children are marked too.
    static Places placesOf(const SavedFile& file, const Json& node) {
        Places places;
        const auto add = [&](const Json& entry, bool isChild) {
            if (entry.isObject()) places.emplace_back(placeOf(file, entry), isChild);
        };
        add(node, false);
        for (const Json& reference : node["_components"].items()) add(file.entry(reference), false);
        for (const Json& reference : node["_children"].items()) add(file.entry(reference), true);
        return places;
    }

    void mark(const SavedFile& file, const Json& node, Uses uses) {
        if (uses == 0 || !isNodeEntry(node)) return;
        // A node that many scripts hold is gone through once.
        const auto known = marked_.try_emplace(placeOf(file, node), 0).first;
        if ((known->second & uses) == uses) return;
        known->second |= uses;
        for (const auto& [place, isChild] : placesOf(file, node))
            found_.byPlace[place] |= isChild ? use::passedDown(uses) : uses;
        if (!node.has("_components")) ofRoots_[file.entry(node["_prefab"])["asset"]["__uuid__"].text()] |= uses;
    }

    bool hasEffect(const std::string& uuid) {
        if (uuid.empty()) return false;
        const auto [entry, isNew] = effects_.try_emplace(uuid, true);
        if (isNew) {
            const ui::AssetRef<void> material = assets_.assetWithUuid(ui::AssetKind::Material, uuid);
            const auto* asset = static_cast<const ui::MaterialAsset*>(material.asset.get());
            entry->second = material.problem || (asset != nullptr && asset->effect && !asset->effect->drawsAsSprite());
        }
        return entry->second;
    }

    void noteImageOfEffect(const Json& renderer) {
        const std::string& uuid = renderer["_spriteFrame"]["__uuid__"].text();
        if (uuid.empty() || !(hasEffect(renderer["_customMaterial"]["__uuid__"].text()) ||
                              hasEffect(renderer["_materials"].at(0)["__uuid__"].text())))
            return;
        const ui::AssetRef<void> shown = assets_.assetWithUuid(ui::AssetKind::Frame, uuid);
        const auto* frame = static_cast<const ui::FrameAsset*>(shown.asset.get());
        if (frame != nullptr && frame->image) found_.imagesOfEffects.insert(frame->image->file);
    }

    /// A clip of a scene can reach into a prefab, where nothing tells of it. That takes a path of two steps.
    void noteTrack(const std::string& path, bool setsText) {
        if (const std::size_t slash = path.rfind('/'); slash != std::string::npos)
            found_.byNameInPrefabs[path.substr(slash + 1)] |= setsText ? use::text : use::moves;
    }

    static bool mayHaveLongPath(const Source& clip) { return clip.bytes.find('/') != std::string::npos; }

    void readClip(const SavedFile& file) {
        for (const Json::Member& path : (*file.entries)["curveData"]["paths"].members()) {
            if (path.value["comps"]["cc.Label"].has("string")) noteTrack(path.key, true);
            if (path.value.has("props")) noteTrack(path.key, false);
        }
        for (const Json& entry : file.entries->items()) {
            if (const Json::Array& steps = entry["_paths"].items(); !steps.empty())
                noteTrack(file.entry(steps.front())["path"].text(), steps.back().text() == "string");
        }
    }

    ProjectAssets& assets_;
    const AssetStore& store_;
    const Path& unlisted_;
    const std::set<Path>& focus_;
    /// These are the uuids of those files, and the file ids in them.
    std::set<std::string, std::less<>> idsInFocus_;
    ScriptUse found_;
    std::deque<ScriptMotion> motions_;
    std::unordered_map<std::string, ScriptHabits> byId_;
    std::unordered_map<std::string, ScriptHabits> byStem_;
    std::map<ScriptUse::Place, Uses> marked_;
    /// These two know a prefab by its uuid.
    std::vector<std::pair<std::string, Places>> roots_;
    std::unordered_map<std::string, Uses> ofRoots_;
    /// Each pair has the file id of a prefab's component, and that of its node.
    std::vector<std::pair<std::string, std::string>> owners_;
    std::unordered_map<std::string, bool> effects_;
};

}  // namespace
}  // namespace quadshot::creator

namespace quadshot {

ScriptUse scanScriptUse(ProjectAssets& assets, const AssetStore& store, const Path& unlisted,
                        const std::set<Path>& focus) {
    return creator::ScriptScanner(assets, store, unlisted, focus).run();
}

std::string savedTypeOfScript(const std::string& uuid) {
    return creator::scriptId(uuid);
}

}  // namespace quadshot
