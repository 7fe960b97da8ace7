#include "core/import/studio/timeline_reader.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "core/base/easing.h"
#include "core/base/text.h"
#include "core/import/studio/node_reader.h"
#include "core/ui/property_rows.h"

namespace quadshot::studio {
namespace {

struct TrackKind {
    std::string_view name;
    /// This field of a .csb's slot holds the key.
    int slot;
    std::string_view property;
};

/// These are in the order of TimelineTrack::Kind.
constexpr auto trackKinds = std::to_array<TrackKind>({
    {"ActionValue", 7, "Animation.clip"},
    {"Alpha", 5, "opacity"},
    {"AnchorPoint", 1, "anchorPoint"},
    {"BlendFunc", 8, "Sprite.blend"},
    {"CColor", 2, "color"},
    {"FileData", 3, "Sprite.spriteFrame"},
    {"Position", 0, "position"},
    {"RotationSkew", 1, "skew"},
    {"Scale", 1, "scale"},
    {"VisibleForFrame", 6, "active"},
    {"ZOrder", 5, "zOrder"},
});

ui::Curve curveOf(int type, const std::vector<Vec2>& points) {
    if (type == -1 && points.size() >= 4) {
        // tweenfunc::customEase takes only the heights of the four points.
        return [y = Vec4(points[0].y, points[1].y, points[2].y, points[3].y)](double share) {
            const auto t = static_cast<float>(share);
            const float rest = 1 - t;
            return rest * rest * rest * y[0] + 3 * t * rest * rest * y[1] + 3 * t * t * rest * y[2] + t * t * t * y[3];
        };
    }
    constexpr int ends = 3;
    if (type < 1 || type > static_cast<int>(Ease::Family::Power) * ends) return {};
    Ease ease{static_cast<Ease::Family>((type - 1) / ends), static_cast<Ease::Ends>((type - 1) % ends)};
    if (!points.empty() && points[0].x != 0) ease.rate = points[0].x;
    return [ease](double share) { return ease.inCocos2dx(static_cast<float>(share)); };
}

ui::PropertyValue readInnerAction(const Record& in) {
    constexpr std::array<std::string_view, 3> modes{"LoopAction", "NoLoopAction", "SingleFrame"};
    constexpr int singleFrame = 2;
    if (in.choice({2, "InnerActionType"}, modes) != singleFrame)
        return {.text = in.text({3, "CurrentAniamtionName"}, "")};
    return {{in.integer({4, "SingleFrameIndex"}, 0), 0, 0, 0}};
}

ui::PropertyValue readValue(const Record& in, TimelineTrack& track, Diagnostics& diagnostics) {
    using enum TimelineTrack::Kind;
    switch (track.kind) {
        case ActionValue: return readInnerAction(in);
        case BlendFunc: {
            const std::optional<Blend> blend = readBlendFunc(in, {2, "Src", "Dst"}, diagnostics);
            return blend ? ui::Packing<Blend>::pack(*blend) : ui::PropertyValue{noBlendFunc};
        }
        case FileData: return {.text = track.pictures.emplace_back(readResource(in, {2, "TextureFile"})).path};
        case VisibleForFrame: return ui::Packing<bool>::pack(in.flag({2, "Value"}, true));
        case ZOrder:
        case Alpha: return {{truncateToInt(static_cast<float>(in.integer({2, "Value"}, 0))), 0, 0, 0}};
        case CColor: {
            const Color color = in.color({2, "Color"}, white);
            return {{color.r, color.g, color.b, 0}};
        }
        default: return {glm::dvec4(in.pair({2, "X", "Y"}, {}), track.kind == Scale ? 1 : 0, 0)};
    }
}

/// Also adds all that the key says to `saved`.
void readKey(const Record& in, int frame, TimelineTrack& track, std::string& saved, Diagnostics& diagnostics) {
    ui::Key key{static_cast<double>(frame), readValue(in, track, diagnostics)};
    const glm::dvec4& numbers = key.value.numbers;
    saved += fmt::format("{} {} {} {} {};", frame, numbers.x, numbers.y, numbers.z, key.value.text);
    if (track.values.property->type > ui::Property::Type::Color || !in.flag({1, "Tween"}, true)) {
        key.curve = ui::namedCurve("constant");
    } else {
        const std::unique_ptr<Record> ease = in.table({3, "*"});
        const int type = ease ? ease->integer({0, "Type"}, -1) : 0;
        const std::vector<Vec2> points = ease ? ease->points({1, "Points"}) : std::vector<Vec2>();
        key.curve = curveOf(type, points);
        saved += fmt::format("ease {};", type);
        for (const Vec2 point : points) saved += fmt::format("{} {};", point.x, point.y);
    }
    track.values.keys.push_back(std::move(key));
}

TimelineTrack readTrack(const Record& in, TimelineTrack::Kind kind, std::string& saved, Diagnostics& diagnostics) {
    const TrackKind& facts = trackKinds.at(static_cast<std::size_t>(kind));
    TimelineTrack track{kind, in.integer({1, "ActionTag"}, 0)};
    track.values.property = &ui::propertyNamed(facts.property);
    const bool isColor = kind == TimelineTrack::Kind::Alpha || kind == TimelineTrack::Kind::CColor;
    track.values.form = isColor ? ui::Track::Form::Bytes : ui::Track::Form::Floats;
    std::multimap<int, std::unique_ptr<Record>> keys;
    for (const auto& slot : in.tables({2})) {
        std::unique_ptr<Record> key = slot->table({facts.slot});
        if (!key) continue;
        const int frame = key->integer({0, "FrameIndex"}, 0);
        keys.emplace(frame, std::move(key));
    }
    if (!keys.empty()) saved += fmt::format("{} {};", facts.name, track.actionTag);
    track.values.keys.reserve(keys.size());
    for (const auto& [frame, key] : keys) readKey(*key, frame, track, saved, diagnostics);
    return track;
}

}  // namespace

SavedTimeline readTimeline(const Record& root, Diagnostics& diagnostics) {
    SavedTimeline timeline;
    for (const auto& clip : root.tables({5, "AnimationList"})) {
        timeline.clips.try_emplace(clip->text({0, "Name"}, ""), SavedTimeline::Clip{clip->integer({1, "StartIndex"}, 0),
                                                                                    clip->integer({2, "EndIndex"}, 0)});
    }
    const std::unique_ptr<Record> action = root.table({4, "Animation"});
    if (!action) return timeline;
    if (const float speed = action->number({1, "Speed"}, 0); speed > 0) timeline.speed = speed;
    std::map<TimelineTrack::Kind, std::string> savedByKind;
    for (const auto& in : action->tables({2})) {
        const auto found = std::ranges::find(trackKinds, in->text({0, "Property"}, ""), &TrackKind::name);
        if (found == trackKinds.end()) continue;
        const auto kind = static_cast<TimelineTrack::Kind>(found - trackKinds.begin());
        TimelineTrack track = readTrack(*in, kind, savedByKind[kind], diagnostics);
        if (!track.values.keys.empty()) timeline.tracks.push_back(std::move(track));
    }
    if (timeline.tracks.empty()) return timeline;
    std::ranges::stable_sort(timeline.tracks, {}, &TimelineTrack::kind);
    timeline.clips[std::string(SavedTimeline::wholeClip)] = {0, action->integer({0, "Duration"}, 0)};
    std::string saved;
    for (const auto& [kind, text] : savedByKind) saved += text;
    for (const auto& [name, clip] : timeline.clips) saved += fmt::format("{} {} {};", name, clip.first, clip.last);
    timeline.fingerprint = static_cast<std::uint32_t>(stableHash(saved));
    return timeline;
}

}  // namespace quadshot::studio
