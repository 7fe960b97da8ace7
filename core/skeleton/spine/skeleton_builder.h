#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/limits.h"
#include "core/skeleton/spine/skeleton_data.h"

namespace quadshot::spine {

/// The two readers share this builder. It numbers placeholders, checks shapes and links meshes.
class SkeletonBuilder {
public:
    /// A linked mesh takes its shape from another, which may come later in the file.
    struct Link {
        std::string skin;
        std::string parent;
        bool followsKeys = true;
    };

    /// `here` gives the place that the reader has come to.
    explicit SkeletonBuilder(std::function<SourceLocation()> here) : here_(std::move(here)) {}

    [[noreturn]] void fail(const std::string& message) const { throw InputError(here_(), message); }
    void check(const Limit& limit, std::size_t amount) const;
    /// Appends to one of the lists of `data`, within the limit.
    template <typename T>
    T& add(std::vector<T>& parts) const {
        check(limits::skeletonParts, parts.size() + 1);
        return parts.emplace_back();
    }

    /// The box of a skeleton that shows nothing can be far out of range, and then counts as not given.
    void setSize(Point size);
    /// Gives `none` for an empty key.
    Index placeholder(Index slot, const std::string& key);
    /// Adds the attachment to the last skin.
    void addAttachment(Index slot, const std::string& key, Attachment attachment, std::optional<Link> link);
    /// Call this once all skins are there.
    void linkMeshes();
    /// Gives `none` if the skin has no such attachment.
    Index findAttachment(Index skin, Index slot, const std::string& key) const;
    /// Call this once the animation has all its keys.
    void addAnimation(Animation animation);

    static Affine2 placementOf(const Local& local, Point size);

    SkeletonData data;

private:
    struct OpenLink {
        Link link;
        Index slot;
        Index attachment;
        SourceLocation location;
    };

    void checkShape(const Attachment& attachment, const std::string& key) const;

    std::function<SourceLocation()> here_;
    std::map<std::pair<Index, std::string>, Index> placeholders_;
    std::vector<OpenLink> links_;
    std::size_t pictures_ = 0;
};

/// Gives "3.8" for "3.8.99", and for "3.8-from-4.0.64", which a newer editor writes.
std::string_view releaseOf(std::string_view version);

SkeletonData readJsonSkeleton(const Source& source, Diagnostics& diagnostics);
SkeletonData readBinarySkeleton(const Source& source);

}  // namespace quadshot::spine
