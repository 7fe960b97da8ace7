#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/json.h"
#include "core/skeleton/dragonbones/data.h"

namespace quadshot::dragonbones {

/// This holds the places of named parts in their list. Of two with one name, the first counts.
class Names {
public:
    void add(const std::string& name) { indices_.emplace(name, count_++); }
    Index operator[](const std::string& name) const {
        const auto found = indices_.find(name);
        return found != indices_.end() ? found->second : none;
    }

private:
    std::map<std::string, Index> indices_;
    Index count_ = 0;
};

/// A draft is an armature as far as it has been read.
struct Draft {
    const Json& json;
    Armature armature{};
    Names bones{};
    Names slots{};
    Names constraints{};
    std::string skin{};
    /// These are the meshes of that skin, by their slots and names.
    std::map<std::pair<Index, std::string>, Index> meshes{};
};

/// Reads meshes and timelines, which are all that differs between JSON and the binary form.
class PartReader {
public:
    explicit PartReader(std::string file) : file_(std::move(file)) {}
    PartReader(const PartReader&) = delete;
    PartReader& operator=(const PartReader&) = delete;
    virtual ~PartReader() = default;

    /// Adds a mesh to the draft's.
    virtual void readMesh(const Json& display, Draft& draft) = 0;
    virtual void readTimelines(const Json& json, const Draft& draft, Animation& animation) = 0;

    SourceLocation locate(const Json& json) const { return {file_, json.position}; }
    [[noreturn]] void fail(const Json& json, const std::string& cause) const;
    /// Counts values that are about to be kept, as a short file can ask for many.
    void charge(std::size_t values, const Json& json);

private:
    std::string file_;
    double values_ = 0;
};

std::unique_ptr<PartReader> makeJsonPartReader(const Source& source);
/// `source` and `header` must outlive it.
std::unique_ptr<PartReader> makeBinaryPartReader(const Source& source, const Json& header);
bool isBinary(const Source& source);
/// Gives the JSON at the start of a binary file.
Source headerOf(const Source& source);

/// Old exporters write a flag as a number or as text.
bool flagOf(const Json& json, bool fallback);
/// It is kept within the limit of magnitude.
double numberOf(const Json& json, double fallback = 0);
int integerOf(const Json& json, int fallback = 0);
Point pointOf(const Json& json, std::string_view x, std::string_view y, double fallback = 0);
Transform transformOf(const Json& json);
skeleton::Rgba colorOf(const Json& json);
/// Adds the entry of a list of actions to `actions` if it plays an animation. `usual` has its frame and its targets.
void addAction(const Json& json, const Draft& draft, Action usual, std::vector<Action>& actions);
/// Does the same for a whole list, or for the bare name of an animation.
void addActions(const Json& json, const Draft& draft, const Action& usual, std::vector<Action>& actions);

}  // namespace quadshot::dragonbones
