#include <algorithm>
#include <initializer_list>

#include <fmt/core.h>

#include "core/base/limits.h"
#include "core/skeleton/spine/binary_source.h"
#include "core/skeleton/spine/skeleton_builder.h"

namespace quadshot::spine {
namespace {

/// Gives the text that follows the hash, if it looks like a version. Before Spine 4 the hash is a text too.
std::string versionOfBinary(const Source& source) {
    constexpr std::size_t hashBytesInSpine4 = 8;
    constexpr std::size_t longestVersion = 64;
    const std::string_view bytes = source.bytes;
    if (bytes.empty()) return "";
    for (const std::size_t offset :
         {std::max<std::size_t>(static_cast<std::uint8_t>(bytes[0]), 1), hashBytesInSpine4}) {
        const std::size_t length = offset < bytes.size() ? static_cast<std::uint8_t>(bytes[offset]) : 0;
        if (length < 4 || length > longestVersion) continue;
        const std::string_view text = bytes.substr(offset + 1, length - 1);
        if (text.size() >= 3 && text[0] >= '1' && text[0] <= '9' && text[1] == '.') return std::string(text);
    }
    return "";
}

class BinarySkeletonReader {
public:
    explicit BinarySkeletonReader(const Source& source)
        : source_(source),
          in_(source),
          builder_([&source] { return SourceLocation{source.file}; }),
          data_(builder_.data) {}

    SkeletonData read() && {
        readHeader();
        in_.readStringTable();
        repeat([&] { readBone(); });
        repeat([&] { readSlot(); });
        repeat([&] { readIk(); });
        repeat([&] { readTransform(); });
        repeat([&] { readPath(); });
        if (const std::size_t slots = in_.count(); slots > 0) {
            builder_.add(data_.skins).name = defaultSkinName;
            readAttachments(slots);
        }
        repeat([&] { readSkin(); });
        builder_.linkMeshes();
        repeat([&] { readEvent(); });
        repeat([&] { readAnimation(); });
        return std::move(data_);
    }

private:
    /// Counts what takes far more memory than it takes bytes of the file.
    void charge(std::size_t values) {
        values_ += values;
        builder_.check(limits::skeletonValues, values_);
    }

    template <typename ReadItem>
    void repeat(ReadItem readItem) {
        const std::size_t count = in_.count();
        charge(count);
        for (std::size_t i = 0; i < count; ++i) readItem();
    }

    /// Skips what only the editor needs.
    void skipExtra(std::size_t words) {
        for (std::size_t i = 0; hasExtras_ && i < words; ++i) in_.fixed(4);
    }

    Index bone() { return in_.index(data_.bones.size(), "bone"); }
    Index slot() { return in_.index(data_.slots.size(), "slot"); }

    void readHeader() {
        data_.version = versionOfBinary(source_);
        if (data_.version.empty()) builder_.fail("it does not start with a version, so it is not a Spine skeleton");
        if (releaseOf(data_.version) != "3.8")
            builder_.fail(
                fmt::format("it is a binary file of Spine {}, and quadshot reads only those of 3.8; export it as JSON",
                            data_.version));
        in_.text();
        in_.text();
        in_.pair();
        builder_.setSize(in_.pair());
        hasExtras_ = in_.flag();
        if (!hasExtras_) return;
        in_.number();
        in_.text();
        in_.text();
    }

    /// Reads the rotation, the position and the scale.
    Local readLocal() {
        const double rotation = in_.number();
        return {.position = in_.pair(), .rotation = rotation, .scale = in_.pair()};
    }

    void readBone() {
        Bone read{.name = in_.text(), .parent = data_.bones.empty() ? none : bone(), .setup = readLocal()};
        read.setup.shear = in_.pair();
        read.length = in_.number();
        read.inherit = in_.choice(Inherit::NoScaleOrReflection, "transform mode");
        read.needsSkin = in_.flag();
        skipExtra(1);
        builder_.add(data_.bones) = std::move(read);
    }

    void readSlot() {
        const auto index = static_cast<Index>(data_.slots.size());
        builder_.add(data_.slots) = {.name = in_.text(),
                                     .bone = bone(),
                                     .color = in_.color(),
                                     .dark = in_.darkColor(),
                                     .placeholder = builder_.placeholder(index, in_.sharedText()),
                                     .blend = in_.choice(BlendMode::Screen, "blend mode")};
    }

    /// Reads all of a constraint but its target.
    template <typename Kind>
    Kind& addConstraint(std::vector<Kind>& list) {
        Kind& constraint = builder_.add(list);
        constraint.name = in_.text();
        constraint.order = static_cast<int>(in_.integer());
        constraint.needsSkin = in_.flag();
        constraint.bones = in_.indices(data_.bones.size(), "bone");
        return constraint;
    }

    IkConstraint::Settings readIkSettings() {
        return {.mix = in_.number(),
                .softness = in_.number(),
                .bendsPositive = in_.byte() == 1,
                .compresses = in_.flag(),
                .stretches = in_.flag()};
    }

    TransformConstraint::Settings readTransformSettings() {
        return {.rotation = in_.number(),
                .position = Point(in_.number()),
                .scale = Point(in_.number()),
                .shear = in_.number()};
    }

    void readIk() {
        IkConstraint& ik = addConstraint(data_.ikConstraints);
        ik.target = bone();
        ik.setup = readIkSettings();
        ik.isUniform = in_.flag();
    }

    void readTransform() {
        TransformConstraint& transform = addConstraint(data_.transformConstraints);
        transform.target = bone();
        transform.isLocal = in_.flag();
        transform.isRelative = in_.flag();
        transform.offset = readLocal();
        transform.offset.shear.y = in_.number();
        transform.setup = readTransformSettings();
    }

    void readPath() {
        PathConstraint& path = addConstraint(data_.pathConstraints);
        path.target = slot();
        path.positionIsShare = in_.index(2, "position mode") == 1;
        path.spacingMode = in_.choice(PathConstraint::Spacing::Percent, "spacing mode");
        path.rotationMode = in_.choice(PathConstraint::Rotation::ChainScale, "rotate mode");
        path.rotationOffset = in_.number();
        path.setup = {.position = in_.number(),
                      .spacing = in_.number(),
                      .mixRotation = in_.number(),
                      .mixPosition = Point(in_.number())};
    }

    void readSkin() {
        builder_.add(data_.skins) = {
            .name = in_.sharedText(),
            .bones = in_.indices(data_.bones.size(), "bone"),
            .ikConstraints = in_.indices(data_.ikConstraints.size(), "IK constraint"),
            .transformConstraints = in_.indices(data_.transformConstraints.size(), "transform constraint"),
            .pathConstraints = in_.indices(data_.pathConstraints.size(), "path constraint")};
        readAttachments(in_.count());
    }

    void readAttachments(std::size_t slots) {
        for (std::size_t i = 0; i < slots; ++i) {
            const Index owner = slot();
            repeat([&] { readAttachment(owner); });
        }
    }

    void readAttachment(Index owner) {
        enum class Type : std::uint8_t { Region, BoundingBox, Mesh, LinkedMesh, Path, Point, Clipping };
        const std::string& key = in_.sharedText();
        const std::string& name = in_.sharedText();
        const Type type = in_.choice(Type::Clipping, "attachment type");
        Attachment attachment;
        std::optional<SkeletonBuilder::Link> link;
        attachment.name = !name.empty() ? name : key;
        if (type == Type::Region || type == Type::Mesh || type == Type::LinkedMesh) {
            const std::string& path = in_.sharedText();
            attachment.regionName = !path.empty() ? path : !name.empty() ? name : key;
        }
        switch (type) {
            case Type::Region: readRegion(attachment); break;
            case Type::Mesh: readMesh(attachment); break;
            case Type::LinkedMesh:
                attachment.kind = Attachment::Kind::Mesh;
                attachment.color = in_.color();
                link = {in_.sharedText(), in_.sharedText(), in_.flag()};
                skipExtra(2);
                break;
            case Type::Path: readPathShape(attachment); break;
            case Type::Clipping:
                attachment.kind = Attachment::Kind::Clipping;
                attachment.endSlot = slot();
                attachment.shape = readPoints(in_.count());
                skipExtra(1);
                break;
            case Type::BoundingBox:
                readPoints(in_.count());
                skipExtra(1);
                break;
            case Type::Point:
                in_.number();
                in_.pair();
                skipExtra(1);
                break;
        }
        builder_.addAttachment(owner, key, std::move(attachment), std::move(link));
    }

    void readRegion(Attachment& attachment) {
        const Local local = readLocal();
        attachment.kind = Attachment::Kind::Region;
        attachment.placement = SkeletonBuilder::placementOf(local, in_.pair());
        attachment.color = in_.color();
    }

    void readMesh(Attachment& attachment) {
        attachment.kind = Attachment::Kind::Mesh;
        attachment.color = in_.color();
        std::vector<Point> uvs;
        std::vector<Index> triangles;
        repeat([&] { uvs.push_back(in_.pair()); });
        repeat([&] { triangles.push_back(in_.fixed(2)); });
        const std::shared_ptr<Shape> shape = readPoints(uvs.size());
        shape->uvs = std::move(uvs);
        shape->triangles = std::move(triangles);
        attachment.shape = shape;
        in_.integer();  // This is the length of the hull.
        if (hasExtras_) repeat([&] { in_.fixed(2); });
        skipExtra(2);
    }

    void readPathShape(Attachment& attachment) {
        attachment.kind = Attachment::Kind::Path;
        attachment.isClosed = in_.flag();
        attachment.hasConstantSpeed = in_.flag();
        const std::shared_ptr<Shape> shape = readPoints(in_.count());
        while (shape->lengths.size() < shape->ends.size() / 3) shape->lengths.push_back(in_.number());
        attachment.shape = shape;
        skipExtra(1);
    }

    std::shared_ptr<Shape> readPoints(std::size_t count) {
        charge(count);
        auto shape = std::make_shared<Shape>();
        const bool isWeighted = in_.flag();
        while (shape->ends.size() < count) {
            if (isWeighted) {
                repeat([&] { shape->influences.push_back({bone(), in_.pair(), in_.number()}); });
            } else {
                shape->influences.push_back({.position = in_.pair()});
            }
            shape->ends.push_back(shape->influences.size());
        }
        return shape;
    }

    void readEvent() {
        in_.sharedText();
        in_.integer();
        in_.number();
        in_.text();
        eventHasAudio_.push_back(in_.optionalText().has_value());
        if (eventHasAudio_.back()) in_.pair();
    }

    void readAnimation() {
        animation_ = {.name = in_.text()};
        repeat([&] {
            const Index target = slot();
            repeat([&] { readSlotTimeline(target); });
        });
        repeat([&] {
            const Index target = bone();
            repeat([&] { readBoneTimeline(target); });
        });
        repeat([&] { readIkTimeline(); });
        repeat([&] { readTransformTimeline(); });
        repeat([&] {
            const Index target = in_.index(data_.pathConstraints.size(), "path constraint");
            repeat([&] { readPathTimeline(target); });
        });
        repeat([&] {
            const Index skin = in_.index(data_.skins.size(), "skin");
            repeat([&] {
                const Index target = slot();
                repeat([&] { readDeformTimeline(skin, target); });
            });
        });
        repeat([&] { readDrawOrderKey(); });
        repeat([&] { readEventKey(); });
        builder_.addAnimation(std::move(animation_));
    }

    Curve readCurve() {
        Curve curve{in_.choice(Curve::Kind::OfWeight, "curve type")};
        if (curve.kind == Curve::Kind::OfWeight)
            curve.handles = {in_.number(), in_.number(), in_.number(), in_.number()};
        return curve;
    }

    using Values = std::vector<double>;

    template <typename ReadValues>
    void addTracks(Index target, std::initializer_list<Field> fields, ReadValues readValues) {
        const std::size_t count = in_.count();
        charge((count + 1) * fields.size());
        const std::size_t first = animation_.tracks.size();
        for (const Field field : fields) animation_.tracks.push_back({field, target});
        for (std::size_t key = 0; key < count; ++key) {
            const float time = in_.number();
            const Values values = readValues();
            const Curve curve = key + 1 < count && *fields.begin() != Field::Placeholder ? readCurve() : Curve{};
            for (std::size_t channel = 0; channel < fields.size(); ++channel)
                animation_.tracks[first + channel].keys.push_back({time, static_cast<float>(values[channel]), curve});
        }
    }

    void readSlotTimeline(Index target) {
        using enum Field;
        const Index type = in_.index(3, "slot timeline type");
        if (type == 0) {
            return addTracks(target, {Placeholder}, [&] {
                const Index placeholder = builder_.placeholder(target, in_.sharedText());
                return Values{placeholder != none ? placeholder : -1.0};
            });
        }
        const auto readColors = [&] {
            const Rgba light = in_.color();
            // A key's dark colour is never absent, whatever its unused byte.
            const Rgba dark = type == 2 ? in_.color() : Rgba(0);
            return Values{light.r, light.g, light.b, light.a, dark.y, dark.z, dark.w};
        };
        if (type == 1) return addTracks(target, {Red, Green, Blue, Alpha}, readColors);
        addTracks(target, {Red, Green, Blue, Alpha, DarkRed, DarkGreen, DarkBlue}, readColors);
    }

    void readBoneTimeline(Index target) {
        using enum Field;
        const auto readPair = [&] { return Values{in_.number(), in_.number()}; };
        switch (in_.index(4, "bone timeline type")) {
            case 0: return addTracks(target, {ShortRotation}, [&] { return Values{in_.number()}; });
            case 1: return addTracks(target, {X, Y}, readPair);
            case 2: return addTracks(target, {ScaleX, ScaleY}, readPair);
            default: return addTracks(target, {ShearX, ShearY}, readPair);
        }
    }

    void readIkTimeline() {
        using enum Field;
        const Index target = in_.index(data_.ikConstraints.size(), "IK constraint");
        addTracks(target, {IkMix, Softness, BendsPositive, Compresses, Stretches}, [&] {
            const IkConstraint::Settings key = readIkSettings();
            return Values{key.mix, key.softness, key.bendsPositive ? 1.0 : 0, key.compresses ? 1.0 : 0,
                          key.stretches ? 1.0 : 0};
        });
    }

    void readTransformTimeline() {
        using enum Field;
        const Index target = in_.index(data_.transformConstraints.size(), "transform constraint");
        addTracks(target, {MixRotation, MixX, MixY, MixScaleX, MixScaleY, MixShear}, [&] {
            const auto [rotation, position, scale, shear] = readTransformSettings();
            return Values{rotation, position.x, position.y, scale.x, scale.y, shear};
        });
    }

    void readPathTimeline(Index target) {
        using enum Field;
        const Index type = in_.index(3, "path timeline type");
        if (type < 2)
            return addTracks(target, {type == 0 ? PathPosition : PathSpacing}, [&] { return Values{in_.number()}; });
        addTracks(target, {PathMixRotation, PathMixX, PathMixY}, [&] {
            const Point mixes = in_.pair();
            return Values{mixes.x, mixes.y, mixes.y};
        });
    }

    void readDeformTimeline(Index skin, Index target) {
        AttachmentTrack<Deform> track{{}, target, builder_.findAttachment(skin, target, in_.sharedText())};
        const std::size_t count = in_.count();
        charge(count);
        for (std::size_t key = 0; key < count; ++key) {
            const float time = in_.number();
            Deform& deform = track.values.emplace_back();
            const std::size_t numbers = in_.count();
            if (numbers > 0) deform.first = in_.integer();
            while (deform.offsets.size() < numbers) deform.offsets.push_back(in_.number());
            track.keys.push_back({.time = time, .curve = key + 1 < count ? readCurve() : Curve{}});
        }
        animation_.deforms.push_back(std::move(track));
    }

    void readDrawOrderKey() {
        animation_.drawOrder.keys.push_back({.time = in_.number()});
        std::vector<SlotShift>& shifts = animation_.drawOrder.values.emplace_back();
        repeat([&] { shifts.push_back({slot(), static_cast<int>(in_.integer())}); });
    }

    void readEventKey() {
        animation_.duration = std::max(animation_.duration, in_.number());
        const Index event = in_.index(eventHasAudio_.size(), "event");
        in_.integer();
        in_.number();
        if (in_.flag()) in_.text();
        if (eventHasAudio_[event]) in_.pair();
    }

    const Source& source_;
    BinarySource in_;
    SkeletonBuilder builder_;
    SkeletonData& data_;
    bool hasExtras_ = false;
    std::vector<bool> eventHasAudio_;
    Animation animation_;
    std::size_t values_ = 0;
};

}  // namespace

SkeletonData readBinarySkeleton(const Source& source) {
    return BinarySkeletonReader(source).read();
}

}  // namespace quadshot::spine
