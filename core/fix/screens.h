#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/check/suite.h"
#include "core/platform/edited_files.h"

namespace quadshot {

/// This is a case of a project, and the files that it reads.
struct Screen {
    Case which;
    /// The user's paths hold it, so edits are looked for in it. The others are only compared.
    bool isTarget = false;
    /// It shows a hidden panel of another screen.
    bool isPanel = false;
    /// It is a target on the device "phone", where that costs more. The summary has it in the line of that target.
    bool isOnPhone = false;
    /// These are real paths.
    std::set<std::string> reads{};
};

/// Finds the folder of the editor's project that holds the path.
std::optional<Path> findProjectAround(const Path& path, const Loader& loader);

/// This holds all the cases of the projects that hold some paths, each at every size, device and language and with each
/// panel.
class ProjectScreens {
public:
    ProjectScreens(std::span<const Path> paths, const Settings& flags, Loader& loader,
                   const std::optional<Path>& assetRoot);

    /// The targets come first. A screen that does not open has an error in its case.
    const std::vector<Screen>& all() const { return screens_; }
    /// Gives indices into all(). A file that no screen was seen to read, such as a new one, reaches all that open.
    /// A new auto atlas among the `edited` files, and each .meta below it, reach those that read from its folder.
    /// A new script reaches those whose files name it already.
    std::vector<std::size_t> reachedBy(const Path& file, const EditedFiles& edited) const;
    /// Gives all indices, with the cases of each file in a row. A loader then reads that file once.
    std::vector<std::size_t> fileByFile() const;
    /// Adds the screen again as a phone shows it, and gives the new index. References into all() become invalid.
    std::size_t addOnPhone(std::size_t index);

private:
    void addRestOfProject(const Path& root, const Settings& flags, Loader& loader);
    void indexReads(Loader& watched);

    const std::set<std::string>& filesThatName(const Path& script, const EditedFiles& edited) const;

    std::vector<Screen> screens_;
    std::shared_ptr<const FileSystem> unedited_;
    mutable std::map<Path, bool> holdsLink_;
    mutable std::map<Path, std::set<std::string>> namers_;
};

}  // namespace quadshot
