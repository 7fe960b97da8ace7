#include "core/fix/screens.h"

#include <algorithm>
#include <istream>
#include <iterator>
#include <utility>

#include "core/check/case_names.h"
#include "core/platform/change_watch.h"

namespace quadshot {
namespace {

/// An earlier version in which every file counts as changed, so that a watch notes all that a scene reads.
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

bool isSceneOrPrefab(std::string_view file) {
    return file.ends_with(".prefab") || file.ends_with(".fire") || file.ends_with(".scene");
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

bool readsBelow(const Screen& screen, const Path& folder) {
    const std::string start = (folder / "").string();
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
                               const std::optional<Path>& assetRoot) {
    std::set<Path> roots;
    for (Case& which : Suite::find(paths, flags, loader).cases) {
        const bool isPanel = which.flags.shown.size() > flags.shown.size();
        screens_.push_back({.which = std::move(which), .isTarget = true, .isPanel = isPanel});
    }
    indexReads(assetRoot);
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
    indexReads(assetRoot);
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

void ProjectScreens::indexReads(const std::optional<Path>& assetRoot) {
    Loader watched(assetRoot, std::make_shared<ChangeWatch>(std::make_shared<AllChanged>()));
    watched.keepLastDocument();
    for (Screen& screen : screens_) {
        if (!screen.reads.empty()) continue;
        const auto readWith = [&](const Settings& flags) {
            const auto read = [&] {
                try {
                    watched.readFilesOf(screen.which.file, flags);
                } catch (const InputError& error) {
                    screen.which.error = error.diagnostic();
                }
            };
            return takeNotes(watched.files(), read).changed;
        };
        screen.reads = readWith(screen.which.flags);
        // An auto atlas reads all scenes and prefabs to learn which frames they use, and no edit changes that.
        if (std::ranges::count_if(screen.reads, isSceneOrPrefab) > 1) {
            Settings unpacked = screen.which.flags;
            unpacked.autoAtlas = false;
            std::erase_if(screen.reads, isSceneOrPrefab);
            screen.reads.merge(readWith(unpacked));
        }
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

std::vector<std::size_t> ProjectScreens::reachedBy(std::span<const Path> files, const EditedFiles& edited) const {
    std::set<Path> repacked;
    bool reachesAll = false;
    for (const Path& file : files) {
        const auto readsIt = [&](const Screen& each) { return each.reads.contains(file.string()); };
        const std::optional<Path> folder = findRepackedFolder(file, edited);
        if (folder) repacked.insert(*folder);
        reachesAll = reachesAll || (!folder && std::ranges::none_of(screens_, readsIt));
    }
    // The real path of a linked image lies elsewhere.
    reachesAll = reachesAll || std::ranges::any_of(repacked, [&](const Path& each) { return holdsLink(each, edited); });
    std::vector<std::size_t> reached;
    for (std::size_t i = 0; i < screens_.size(); ++i) {
        const Screen& screen = screens_[i];
        const auto isRead = [&](const Path& file) { return screen.reads.contains(file.string()); };
        const auto isUsed = [&](const Path& folder) { return readsBelow(screen, folder); };
        if (((reachesAll || std::ranges::any_of(repacked, isUsed)) && !screen.which.error) ||
            std::ranges::any_of(files, isRead))
            reached.push_back(i);
    }
    return reached;
}

}  // namespace quadshot
