#include "core/skeleton/spine/skeleton_builder.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/base/limits.h"
#include "core/base/text.h"

namespace quadshot::spine {

void SkeletonBuilder::check(const Limit& limit, std::size_t amount) const {
    if (!limit.allows(static_cast<double>(amount))) limit.check(amount, here_());
}

void SkeletonBuilder::setSize(Point size) {
    if (limits::magnitude.allows(std::abs(size.x) + std::abs(size.y))) data.size = size;
}

Index SkeletonBuilder::placeholder(Index slot, const std::string& key) {
    if (key.empty()) return none;
    const auto [entry, isNew] = placeholders_.try_emplace({slot, key}, static_cast<Index>(data.placeholders.size()));
    if (isNew) data.placeholders.push_back(slot);
    check(limits::skeletonPictures, data.placeholders.size());
    return entry->second;
}

void SkeletonBuilder::checkShape(const Attachment& attachment, const std::string& key) const {
    const Shape& shape = *attachment.shape;
    const std::size_t points = shape.ends.size();
    for (const Index corner : shape.triangles) {
        if (corner >= points)
            fail(fmt::format("a triangle of the mesh {} has the point {}, but there are only {}", inQuotes(key), corner,
                             points));
    }
    if (shape.triangles.size() % 3 != 0) fail("the triangles of the mesh " + inQuotes(key) + " do not come in threes");
    if (attachment.kind == Attachment::Kind::Clipping) check(limits::clipCorners, points);
    if (attachment.kind == Attachment::Kind::Path && (points % 3 != 0 || shape.lengths.size() < points / 3))
        fail("the path " + inQuotes(key) + " needs three points and a length for each curve");
}

void SkeletonBuilder::addAttachment(Index slot, const std::string& key, Attachment attachment,
                                    std::optional<Link> link) {
    pictures_ += std::max<Index>(attachment.sequence.count, 1);
    check(limits::skeletonPictures, pictures_);
    check(limits::skeletonName, attachment.regionName.size());
    if (attachment.shape) checkShape(attachment, key);
    const auto index = static_cast<Index>(data.attachments.size());
    if (link) links_.push_back({std::move(*link), slot, index, here_()});
    attachment.keyedAs = index;
    data.attachments.push_back(std::move(attachment));
    if (!key.empty()) data.skins.back().attachments[placeholder(slot, key)] = index;
}

Index SkeletonBuilder::findAttachment(Index skin, Index slot, const std::string& key) const {
    const auto known = placeholders_.find({slot, key});
    if (skin == none || known == placeholders_.end()) return none;
    const auto found = data.skins[skin].attachments.find(known->second);
    return found != data.skins[skin].attachments.end() ? found->second : none;
}

void SkeletonBuilder::linkMeshes() {
    std::map<std::string_view, Index> skins;
    for (Index skin = 0; skin < data.skins.size(); ++skin) skins.emplace(data.skins[skin].name, skin);
    for (const auto& [link, slot, index, location] : links_) {
        const auto skin = skins.find(link.skin.empty() ? defaultSkinName : link.skin);
        const Index parent = skin != skins.end() ? findAttachment(skin->second, slot, link.parent) : none;
        if (parent == none || data.attachments[parent].kind != Attachment::Kind::Mesh ||
            !data.attachments[parent].shape)
            throw InputError(location, fmt::format("the slot {} has no mesh {} for this one to be linked to",
                                                   inQuotes(data.slots[slot].name), inQuotes(link.parent)));
        data.attachments[index].shape = data.attachments[parent].shape;
        if (link.followsKeys) data.attachments[index].keyedAs = parent;
    }
}

void SkeletonBuilder::addAnimation(Animation animation) {
    const auto checkKeys = [&](const std::vector<Key>& keys) {
        if (!std::ranges::is_sorted(keys, {}, &Key::time))
            fail("the keys of the animation " + inQuotes(animation.name) + " are not in the order of their times");
        if (!keys.empty()) animation.duration = std::max(animation.duration, keys.back().time);
    };
    for (const Track& track : animation.tracks) checkKeys(track.keys);
    for (const auto& track : animation.deforms) checkKeys(track.keys);
    for (const auto& track : animation.sequences) checkKeys(track.keys);
    checkKeys(animation.drawOrder.keys);
    add(data.animations) = std::move(animation);
}

Affine2 SkeletonBuilder::placementOf(const Local& local, Point size) {
    const Point along = direction(local.rotation);
    return {{along * size.x * local.scale.x, perpendicular(along) * size.y * local.scale.y}, local.position};
}

std::string_view releaseOf(std::string_view version) {
    return version.substr(0, version.find_first_not_of("0123456789", version.find('.') + 1));
}

SkeletonData readSkeleton(const Source& source, Diagnostics& diagnostics) {
    const std::string name = lowerCase(source.file);
    return name.ends_with(".skel") || name.ends_with(".bin") ? readBinarySkeleton(source)
                                                             : readJsonSkeleton(source, diagnostics);
}

}  // namespace quadshot::spine
