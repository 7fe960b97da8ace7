#pragma once

#include <map>
#include <set>

#include "core/base/json.h"

namespace quadshot {

struct LoadedScene;
class FileSystem;

/// Which of the drawable nodes of editors' files some case has drawn inside its frame. A node is known by where it is
/// saved, so the row of a list counts once, however many copies and scenes it has.
class NodeCoverage {
public:
    /// Takes in the scene's current frame.
    void observe(const LoadedScene& scene, const FileSystem& files);
    void add(const NodeCoverage& other);

    std::size_t drawn() const { return drawn_.size(); }
    std::size_t drawable() const { return drawn_.size() + notDrawn_.size(); }
    /// By file and line.
    std::vector<SourceLocation> notDrawn() const;
    /// "coverage: 40 of 50 drawable nodes (80%)".
    std::string summary() const;

    Json toJson() const;
    static NodeCoverage fromJson(const Json& json);

private:
    void note(const SourceLocation& node, bool isDrawn);

    /// By "file:line:column".
    std::set<std::string> drawn_;
    std::map<std::string, SourceLocation> notDrawn_;
};

}  // namespace quadshot
