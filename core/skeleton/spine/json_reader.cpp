#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/skeleton/spine/json_source.h"

namespace quadshot::spine {
namespace {

class JsonSkeletonReader {
public:
    JsonSkeletonReader(const Source& source, Diagnostics& diagnostics)
        : root_(parseJson(source, diagnostics)), in_(source.file, diagnostics), data_(in_.builder.data) {}

    SkeletonData read() && {
        readHeader();
        for (const Json& bone : root_["bones"].items()) readBone(in_.enter(bone));
        for (const Json& slot : root_["slots"].items()) readSlot(in_.enter(slot));
        for (const Json& constraint : root_["ik"].items()) readIk(in_.enter(constraint));
        for (const Json& constraint : root_["transform"].items()) readTransform(in_.enter(constraint));
        for (const Json& constraint : root_["path"].items()) readPath(in_.enter(constraint));
        data_.physicsConstraints = root_["physics"].items().size();

        // Before 3.8 the skins are an object, and after that a list.
        for (const auto& [name, attachments, position] : root_["skins"].members()) readSkin(name, attachments, Json());
        for (const Json& skin : root_["skins"].items())
            readSkin(skin["name"].text(), skin["attachments"], in_.enter(skin));
        in_.builder.linkMeshes();
        for (const Json::Member& animation : root_["animations"].members()) {
            readJsonAnimation(in_, animation);
            if (animation.value.has("ffd")) data_.outdatedPart = R"("ffd" keys)";
        }
        return std::move(data_);
    }

private:
    void readHeader() {
        const Json& header = root_["skeleton"];
        data_.version = header["spine"].text();
        constexpr auto versions = std::to_array<std::string_view>({"4.0", "4.1", "4.2"});
        const bool isBefore4 =
            data_.version.starts_with("1.") || data_.version.starts_with("2.") || data_.version.starts_with("3.");
        in_.enter(header.has("spine") ? header["spine"] : root_);
        if (!data_.version.empty() && !isBefore4 && std::ranges::count(versions, releaseOf(data_.version)) == 0)
            in_.builder.fail(
                fmt::format("it is from Spine {}, and quadshot reads JSON up to 4.2", shortened(data_.version)));
        if (!root_["bones"].isArray()) in_.builder.fail(R"(it has no list of "bones", so it is not a Spine skeleton)");
        if (header["width"].isNumber() && header["height"].isNumber())
            in_.builder.setSize({header["width"].number(), header["height"].number()});
    }

    template <typename Part>
    Part& addNamed(std::vector<Part>& parts, JsonSource::Names& names, const std::string& name) {
        names.indices.try_emplace(name, static_cast<Index>(parts.size()));
        Part& part = in_.builder.add(parts);
        part.name = name;
        return part;
    }

    Local readLocal(const Json& json, double scale) {
        return {.position = in_.pair(json, "x", "y"),
                .rotation = in_.number(json, "rotation"),
                .scale = in_.pair(json, "scaleX", "scaleY", scale),
                .shear = in_.pair(json, "shearX", "shearY")};
    }

    void readBone(const Json& json) {
        const Index parent = json.has("parent") ? in_.find(in_.bones, json["parent"].text()) : none;
        Bone& bone = addNamed(data_.bones, in_.bones, json["name"].text());
        bone.parent = parent;
        bone.length = in_.number(json, "length");
        bone.setup = readLocal(json, 1);
        bone.inherit = in_.choice<Inherit>(json, json.has("inherit") ? "inherit" : "transform", inheritNames);
        bone.needsSkin = json["skin"].boolean();
        for (const char* key : {"inheritScale", "inheritRotation"}) {
            if (!json[key].boolean(true)) data_.outdatedPart = inQuotes(key);
        }
        for (const char* key : {"flipX", "flipY"}) {
            if (json[key].boolean()) data_.outdatedPart = inQuotes(key);
        }
    }

    void readSlot(const Json& json) {
        const auto index = static_cast<Index>(data_.slots.size());
        Slot& slot = addNamed(data_.slots, in_.slots, json["name"].text());
        slot.bone = in_.find(in_.bones, json["bone"].text());
        slot.color = in_.color(json, "color");
        slot.dark = in_.color(json, "dark", Rgba(0));
        slot.placeholder = in_.builder.placeholder(index, json["attachment"].text());
        slot.blend = in_.choice<BlendMode>(json, "blend", blendModeNames);
    }

    template <typename Kind>
    Kind& addConstraint(std::vector<Kind>& list, JsonSource::Names& names, const JsonSource::Names& targets,
                        const Json& json) {
        Kind& constraint = addNamed(list, names, json["name"].text());
        constraint.order = json["order"].integer();
        constraint.needsSkin = json["skin"].boolean();
        constraint.bones = in_.findAll(in_.bones, json["bones"]);
        constraint.target = in_.find(targets, json["target"].text());
        return constraint;
    }

    void readIk(const Json& json) {
        IkConstraint& ik = addConstraint(data_.ikConstraints, in_.ikConstraints, in_.bones, json);
        ik.setup = {.mix = in_.number(json, "mix", 1),
                    .softness = in_.number(json, "softness"),
                    .bendsPositive = json["bendPositive"].boolean(true),
                    .compresses = json["compress"].boolean(),
                    .stretches = json["stretch"].boolean()};
        ik.isUniform = json["uniform"].boolean();
    }

    void readTransform(const Json& json) {
        TransformConstraint& transform =
            addConstraint(data_.transformConstraints, in_.transformConstraints, in_.bones, json);
        transform.setup = readMixes(in_, json);
        transform.offset = readLocal(json, 0);
        transform.isLocal = json["local"].boolean();
        transform.isRelative = json["relative"].boolean();
    }

    void readPath(const Json& json) {
        constexpr auto positionModes = std::to_array<std::string_view>({"percent", "fixed"});
        constexpr auto spacingModes = std::to_array<std::string_view>({"length", "fixed", "percent"});
        constexpr auto rotationModes = std::to_array<std::string_view>({"tangent", "chain", "chainScale"});
        PathConstraint& path = addConstraint(data_.pathConstraints, in_.pathConstraints, in_.slots, json);
        const TransformConstraint::Settings mixes = readMixes(in_, json);
        path.setup = {.position = in_.number(json, "position"),
                      .spacing = in_.number(json, "spacing"),
                      .mixRotation = mixes.rotation,
                      .mixPosition = mixes.position};
        path.positionIsShare = in_.choice<int>(json, "positionMode", positionModes) == 0;
        path.spacingMode = json["spacingMode"].text() == "proportional"
                               ? PathConstraint::Spacing::Proportional
                               : in_.choice<PathConstraint::Spacing>(json, "spacingMode", spacingModes);
        path.rotationMode = in_.choice<PathConstraint::Rotation>(json, "rotateMode", rotationModes);
        path.rotationOffset = in_.number(json, "rotation");
    }

    void readSkin(const std::string& name, const Json& attachments, const Json& lists) {
        Skin& skin = addNamed(data_.skins, in_.skins, name);
        skin.bones = in_.findAll(in_.bones, lists["bones"]);
        skin.ikConstraints = in_.findAll(in_.ikConstraints, lists["ik"]);
        skin.transformConstraints = in_.findAll(in_.transformConstraints, lists["transform"]);
        skin.pathConstraints = in_.findAll(in_.pathConstraints, lists["path"]);
        for (const auto& [slotName, entries, position] : attachments.members()) {
            in_.enter(entries);
            const Index slot = in_.find(in_.slots, slotName);
            for (const Json::Member& entry : entries.members()) readAttachment(slot, entry.key, in_.enter(entry.value));
        }
    }

    void readAttachment(Index slot, const std::string& key, const Json& json) {
        using Kind = Attachment::Kind;
        const std::string type = json.has("type") ? lowerCase(json["type"].text()) : "region";
        Attachment attachment;
        std::optional<SkeletonBuilder::Link> link;
        if (type == "region") {
            attachment.kind = Kind::Region;
            attachment.placement = SkeletonBuilder::placementOf(readLocal(json, 1), in_.pair(json, "width", "height"));
            readPicture(attachment, key, json);
        } else if (type == "mesh" || type == "linkedmesh") {
            attachment.kind = Kind::Mesh;
            readPicture(attachment, key, json);
            if (json.has("parent")) {
                link = {json["skin"].text(), json["parent"].text(),
                        json["deform"].boolean(json["timelines"].boolean(true))};
            } else {
                attachment.shape = readMesh(json);
            }
        } else if (type == "path" || type == "clipping") {
            attachment.kind = type == "path" ? Kind::Path : Kind::Clipping;
            const auto shape = readPoints(json, in_.wholeNumber(in_.number(json, "vertexCount"), "vertexCount"));
            for (const float length : in_.numbers(json, "lengths")) shape->lengths.push_back(length);
            attachment.shape = shape;
            attachment.isClosed = json["closed"].boolean();
            attachment.hasConstantSpeed = json["constantSpeed"].boolean(true);
            if (json.has("end")) attachment.endSlot = in_.find(in_.slots, json["end"].text());
        } else if (type == "skinnedmesh" || type == "weightedmesh" || type == "weightedlinkedmesh") {
            data_.outdatedPart = "weighted meshes";
        }
        attachment.name = json.has("name") ? json["name"].text() : key;
        in_.builder.addAttachment(slot, key, std::move(attachment), std::move(link));
    }

    void readPicture(Attachment& attachment, const std::string& key, const Json& json) {
        constexpr int maxDigits = 20;
        attachment.regionName = json.has("path") ? json["path"].text() : json.has("name") ? json["name"].text() : key;
        attachment.color = in_.color(json, "color");
        const Json& sequence = json["sequence"];
        attachment.sequence = {.count = in_.wholeNumber(in_.number(sequence, "count"), "count"),
                               .firstNumber = sequence["start"].integer(1),
                               .digits = std::clamp(sequence["digits"].integer(), 0, maxDigits),
                               .setupIndex = in_.wholeNumber(in_.number(sequence, "setup"), "setup")};
    }

    std::shared_ptr<Shape> readMesh(const Json& json) {
        const std::vector<float> uvs = in_.numbers(json, "uvs");
        std::shared_ptr<Shape> shape = readPoints(json, uvs.size() / 2);
        for (std::size_t i = 0; i + 1 < uvs.size(); i += 2) shape->uvs.emplace_back(uvs[i], uvs[i + 1]);
        for (const float corner : in_.numbers(json, "triangles"))
            shape->triangles.push_back(in_.wholeNumber(corner, "triangles"));
        return shape;
    }

    std::shared_ptr<Shape> readPoints(const Json& json, std::size_t count) {
        const std::vector<float> numbers = in_.numbers(json, "vertices");
        std::size_t at = 0;
        const auto next = [&]() -> double {
            if (at == numbers.size())
                in_.builder.fail(R"("vertices" has too few numbers for )" + counted(count, "point"));
            return numbers[at++];
        };
        auto shape = std::make_shared<Shape>();
        const bool isWeighted = numbers.size() != count * 2;
        while (shape->ends.size() < count) {
            for (Index left = isWeighted ? in_.wholeNumber(next(), "vertices") : 1; left > 0; --left) {
                const Index bone = isWeighted ? in_.wholeNumber(next(), "vertices") : none;
                if (isWeighted && bone >= data_.bones.size())
                    in_.builder.fail(
                        fmt::format(R"("vertices" names bone {}, but there are only {})", bone, data_.bones.size()));
                shape->influences.push_back({bone, {next(), next()}, isWeighted ? next() : 1});
            }
            shape->ends.push_back(shape->influences.size());
        }
        return shape;
    }

    Json root_;
    JsonSource in_;
    SkeletonData& data_;
};

}  // namespace

SkeletonData readJsonSkeleton(const Source& source, Diagnostics& diagnostics) {
    return JsonSkeletonReader(source, diagnostics).read();
}

}  // namespace quadshot::spine
