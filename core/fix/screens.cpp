#include "core/fix/screens.h"

#include <algorithm>
#include <istream>
#include <iterator>
#include <numeric>
#include <utility>

#include "core/base/limits.h"
#include "core/check/case_names.h"
#include "core/import/atlas_folders.h"
#include "core/import/script_use.h"
#include "core/platform/change_watch.h"

namespace quadshot {
namespace {

/// In this earlier version every file counts as changed, so that a watch notes all that a scene reads.
class AllChanged : public EarlierFiles {
public:
    FileState stateOf(const std::string& /*file*/) const override { return FileState::Changed; }

    std::vector<Path> changedBelow(const Path& folder, std::string_view ending) const override {
        std::vector<Path> found;
        std::error_code unreadable;
        for (const Entry& entry : disk.list(folder, unreadable)) {
            if (entry.isFolder && !entry.isLink)
                std::ranges::move(changedBelow(entry.path, ending), std::back_inserter(found));
            if (entry.isFile && entry.path.string().ends_with(ending)) found.push_back(entry.path);
        }
        return found;
    }

private:
    std::string fetchCommand() const override { return "git lfs pull"; }
    std::optional<Path> linkAt(const std::string& path) const override { return LinkFollower::readLinkOnDisk(path); }
    Kind kindAt(const std::string& path, std::error_code& error) const override { return disk.kindOf(path, error); }
    std::vector<Entry> listAt(const std::string& folder, std::error_code& error) const override {
        return disk.list(folder, error);
    }
    std::unique_ptr<std::istream> openAt(const std::string& file, std::error_code& error) const override {
        return disk.open(file, error);
    }
};

/// Flags pick what is fixed. They never excuse another size, language, frame or panel from being compared.
Settings widenedFlags(Settings flags) {
    flags.size.reset();
    flags.device.reset();
    flags.safeArea.reset();
    flags.language.reset();
    flags.frames.reset();
    flags.layered.reset();
    flags.clips.reset();
    flags.shown.clear();
    flags.hidden = true;
    return flags;
}

/// Gives the new script that the file is, or is the .meta of.
std::optional<Path> findNewScript(Path file, const EditedFiles& edited) {
    const auto found = edited.edited().find(file);
    if (found == edited.edited().end() || !found->second.isNew) return std::nullopt;
    if (file.extension() == ".meta") file.replace_extension();
    return file.extension() == ".js" || file.extension() == ".ts" ? std::optional(file) : std::nullopt;
}

bool picksView(const Settings& flags) {
    return flags.namesScreen() || flags.safeArea || flags.language || flags.frames || flags.layered || flags.clips ||
           !flags.shown.empty();
}

bool holdsLink(const Path& folder, const FileSystem& files) {
    std::error_code unreadable;
    return std::ranges::any_of(files.list(folder, unreadable), [&](const FileSystem::Entry& entry) {
        return entry.isLink || (entry.isFolder && holdsLink(entry.path, files));
    });
}

/// Gives the folder of the outermost new atlas whose pages the file may change.
std::optional<Path> findRepackedFolder(const Path& file, const EditedFiles& edited) {
    if (file.extension() != ".pac" && file.extension() != ".meta") return std::nullopt;
    std::optional<Path> outermost;
    for (const auto& [atlas, each] : edited.edited()) {
        if (!each.isNew || atlas.extension() != ".pac") continue;
        const Path folder = atlas.parent_path();
        if (isInside(file, folder) && (!outermost || isInside(*outermost, folder))) outermost = folder;
    }
    return outermost;
}

bool readsBelow(const Screen& screen, const std::string& start) {
    const auto first = screen.reads.lower_bound(start);
    return first != screen.reads.end() && first->starts_with(start);
}

}  // namespace

std::optional<Path> findProjectAround(const Path& path, const Loader& loader) {
    for (Path folder = loader.files().realPath(path); folder.has_relative_path(); folder = folder.parent_path()) {
        if (loader.files().isFolder(folder) && !loader.sceneFolders(folder).empty()) return folder;
    }
    return std::nullopt;
}

ProjectScreens::ProjectScreens(std::span<const Path> paths, const Settings& flags, Loader& loader,
                               const std::optional<Path>& assetRoot)
    : unedited_(loader.assets().sharedFiles()) {
    // One loader for both rounds indexes the project once.
    Loader watched(assetRoot, std::make_shared<ChangeWatch>(std::make_shared<AllChanged>()));
    watched.keepLastDocument();
    std::set<Path> roots;
    for (Case& which : Suite::find(paths, flags, loader).cases) {
        const bool isPanel = which.flags.shown.size() > flags.shown.size();
        screens_.push_back({.which = std::move(which), .isTarget = true, .isPanel = isPanel});
    }
    indexReads(watched);
    for (const Screen& screen : screens_) {
        const Case& which = screen.which;
        if (which.config && which.config->isWritten) roots.insert(which.config->folder);
        // A state may lie outside the project whose scene it opens.
        for (const Path file : screen.reads) {
            const Importer* importer = loader.findImporter(file);
            if (importer == nullptr || importer->isOurFormat()) continue;
            roots.insert(findProjectAround(file, loader).value_or(file.parent_path()));
        }
    }
    for (const Path& root : roots) {
        if (loader.assets().isInsideRoot(root)) addRestOfProject(root, flags, loader);
    }
    indexReads(watched);
}

void ProjectScreens::addRestOfProject(const Path& root, const Settings& flags, Loader& loader) {
    const Settings widened = widenedFlags(flags);
    Suite suite = Suite::find({&root, 1}, widened, loader);
    // A scene that the checks exclude is still in the game.
    for (const Path& file : suite.excluded)
        std::ranges::move(Suite::casesOfExcluded(file, widened, loader, {}), std::back_inserter(suite.cases));
    std::set<std::string> known;
    for (const Screen& screen : screens_) known.insert(screen.which.name);
    for (Case& which : suite.cases) {
        if (known.contains(which.name) && picksView(flags)) which.name += " (without the flags)";
        const bool isPanel = !which.flags.shown.empty();
        if (known.insert(which.name).second) screens_.push_back({.which = std::move(which), .isPanel = isPanel});
    }
}

void ProjectScreens::indexReads(Loader& watched) {
    for (Screen& screen : screens_) {
        if (!screen.reads.empty()) continue;
        const auto read = [&] {
            try {
                watched.readFilesOf(screen.which.file, screen.which.flags);
            } catch (const InputError& error) {
                screen.which.error = error.diagnostic();
            }
        };
        screen.reads = takeNotes(watched.files(), read).changed;
        screen.reads.insert(watched.files().realPath(screen.which.file).string());
    }
}

std::size_t ProjectScreens::addOnPhone(std::size_t index) {
    Screen onPhone = screens_[index];
    onPhone.isOnPhone = true;
    onPhone.which.flags.device = "phone";
    onPhone.which.name += deviceSuffix("phone");
    screens_.push_back(std::move(onPhone));
    return screens_.size() - 1;
}

const std::set<std::string>& ProjectScreens::filesThatName(const Path& script, const EditedFiles& edited) const {
    const auto [known, isNew] = namers_.try_emplace(script);
    if (!isNew) return known->second;
    Diagnostics discarded;
    const std::string id =
        savedTypeOfScript(parseJson(edited.read(script.string() + ".meta"), discarded)["uuid"].text());
    const std::string stem = script.stem().string();
    std::set<std::string> read;
    for (const Screen& screen : screens_) read.insert(screen.reads.begin(), screen.reads.end());
    std::string text;
    for (const std::string& file : read) {
        if (!isSceneOrPrefab(file) && !file.ends_with(".json")) continue;
        if (!unedited_->readInto(file, text, static_cast<std::size_t>(limits::fileBytes.max))) continue;
        if (text.find(id) != std::string::npos || text.find(stem) != std::string::npos) known->second.insert(file);
    }
    return known->second;
}

std::vector<std::size_t> ProjectScreens::reachedBy(const Path& file, const EditedFiles& edited) const {
    const std::optional<Path> repacked = findRepackedFolder(file, edited);
    const std::optional<Path> script = findNewScript(file, edited);
    std::set<std::string> direct = script ? filesThatName(*script, edited) : std::set<std::string>();
    direct.insert(file.string());
    const auto readsIt = [&](const Screen& screen) {
        return std::ranges::any_of(direct, [&](const std::string& each) { return screen.reads.contains(each); });
    };
    if (repacked && !holdsLink_.contains(*repacked)) holdsLink_[*repacked] = holdsLink(*repacked, *unedited_);
    // The real path of a linked image lies elsewhere.
    const bool reachesAll = repacked ? holdsLink_.at(*repacked) : !script && std::ranges::none_of(screens_, readsIt);
    const std::string start = repacked ? (*repacked / "").string() : "";
    std::vector<std::size_t> reached;
    for (std::size_t i = 0; i < screens_.size(); ++i) {
        const Screen& screen = screens_[i];
        if (((reachesAll || (repacked && readsBelow(screen, start))) && !screen.which.error) || readsIt(screen))
            reached.push_back(i);
    }
    return reached;
}

std::vector<std::size_t> ProjectScreens::fileByFile() const {
    std::vector<std::size_t> order(screens_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(
        order, {}, [&](std::size_t index) -> auto& { return screens_[index].which.file.native(); });
    return order;
}

}  // namespace quadshot
