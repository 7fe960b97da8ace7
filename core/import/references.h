#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/base/diagnostics.h"
#include "core/base/source.h"

namespace quadshot {

class Loader;

struct BrokenReference {
    /// It stays the same when files and nodes are renamed or moved, so baselines store it: "missing UUID".
    std::string cause;
    std::string message;
    SourceLocation location{};
    /// This is the uuid or the file name by which another message about the same fault would name it. It may be empty.
    std::string subject{};

    /// Tells whether that message tells of this fault already.
    bool isToldBy(const std::string& other, const SourceLocation& at) const;
};

/// This is what one file refers to, whether or not it is drawn.
struct FileReferences {
    /// This is the file's uuid. It is empty if the file has none.
    std::string identity{};
    /// These are the files that its sound references lead to.
    std::vector<Path> targets{};
    /// Each cause is listed once, at its first place.
    std::vector<BrokenReference> broken{};

    void add(BrokenReference reference);
};

/// Knows the references between the files of one project. Each file is read once for each AssetStore.
class ReferenceGraph {
public:
    ReferenceGraph() = default;
    ReferenceGraph(const ReferenceGraph&) = delete;
    ReferenceGraph& operator=(const ReferenceGraph&) = delete;
    virtual ~ReferenceGraph() = default;

    virtual std::shared_ptr<const FileReferences> referencesOf(const Path& file) = 0;
    /// It tells one project from another, and is empty if the editor has no projects.
    virtual Path folder() const { return {}; }
    /// Gives the file that has this identity, or an empty path.
    virtual Path fileWith(const std::string& /*identity*/) const { return {}; }
    /// Gives the assets other than scenes and prefabs that can hold a broken reference. A script may load them by name.
    virtual std::vector<Path> otherHolders() const { return {}; }

    /// Gives the file itself, and then each file that its references lead to, directly or not.
    std::vector<Path> reachedFrom(const Path& file);
};

/// Gives the graph of the project that holds the scene. It is null for a file that no editor saves.
std::unique_ptr<ReferenceGraph> referencesAround(const Path& scene, Loader& loader);

}  // namespace quadshot
