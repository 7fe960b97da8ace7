#include "core/scene/nodes/skeleton/skeleton_moment.h"

#include <algorithm>

#include "core/base/fields.h"
#include "core/base/json_builder.h"
#include "core/base/limits.h"
#include "core/scene/exact_time.h"

namespace quadshot {
namespace {

SkeletonMoment::Track readMomentTrack(const Value& value) {
    Fields fields(value);
    SkeletonMoment::Track track{.animation = fields.need("animation").text(),
                                .time = readSeconds(fields, "time"),
                                .loops = fields.flag("loop"),
                                .timeScale = asWritten(fields.number("timeScale", 1))};
    fields.finish("skeletonTrack");
    return track;
}

SkeletonMoment::Slot readMomentSlot(const Value& value) {
    Fields fields(value);
    SkeletonMoment::Slot slot;
    fields.read("attachment", slot.attachment, &Value::text);
    fields.read("color", slot.color, &Value::color);
    fields.read("dark", slot.dark, &Value::color);
    fields.read("deform", slot.deform,
                [](const Value& list) { return list.listOf([](const Value& number) { return number.number(); }); });
    fields.finish("skeletonSlot");
    return slot;
}

SkeletonMoment::Bone readMomentBone(const Value& value) {
    Fields fields(value);
    SkeletonMoment::Bone bone;
    for (std::size_t i = 0; i < bone.size(); ++i)
        fields.read(SkeletonMoment::boneKeys[i], bone[i], [](const Value& number) { return number.number(); });
    fields.finish("skeletonBone");
    return bone;
}

template <typename Part>
std::map<std::string, Part> readNamedParts(Fields& fields, std::string_view key, Part (*read)(const Value&)) {
    std::map<std::string, Part> parts;
    if (const std::optional<Value> object = fields.find(key)) {
        limits::skeletonParts.check(object->json().members().size(), object->location());
        for (const auto& [name, part] : object->entries()) parts[name] = read(part);
    }
    return parts;
}

}  // namespace

SkeletonMoment readSkeletonMoment(const Value& value) {
    Fields fields(value);
    SkeletonMoment moment;
    for (const Value& track : fields.list("tracks")) moment.tracks.push_back(readMomentTrack(track));
    fields.read("skin", moment.skin, &Value::text);
    moment.isCached = fields.flag("cached");
    moment.slots = readNamedParts(fields, "slots", readMomentSlot);
    moment.bones = readNamedParts(fields, "bones", readMomentBone);
    for (const Value& name : fields.list("drawOrder")) moment.drawOrder.push_back(name.text());
    limits::skeletonParts.check(std::max(moment.tracks.size(), moment.drawOrder.size()), value.location());
    fields.finish("skeletonMoment");
    return moment;
}

Json toJson(const SkeletonMoment& moment) {
    const auto writeTrack = [](const SkeletonMoment::Track& track) {
        JsonBuilder out;
        out.set("animation", track.animation).set("time", track.time).setUnless("loop", track.loops, false);
        return out.setUnless("timeScale", track.timeScale, 1).take();
    };
    Json::Object slots;
    for (const auto& [name, slot] : moment.slots) {
        JsonBuilder out;
        out.set("attachment", slot.attachment).set("color", slot.color).set("dark", slot.dark);
        slots.push_back({name, out.set("deform", slot.deform).take()});
    }
    Json::Object bones;
    for (const auto& [name, bone] : moment.bones) {
        JsonBuilder out;
        for (std::size_t i = 0; i < bone.size(); ++i) out.set(SkeletonMoment::boneKeys[i], bone[i]);
        bones.push_back({name, out.take()});
    }
    JsonBuilder out;
    out.set("tracks", Json::arrayOf(moment.tracks, writeTrack)).set("skin", moment.skin);
    out.setUnless("cached", moment.isCached, false);
    if (!slots.empty()) out.set("slots", Json(std::move(slots)));
    if (!bones.empty()) out.set("bones", Json(std::move(bones)));
    return out.setUnless("drawOrder", moment.drawOrder, {}).take();
}

}  // namespace quadshot
