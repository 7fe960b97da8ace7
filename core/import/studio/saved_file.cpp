#include "core/import/studio/saved_file.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/import/studio/node_reader.h"

namespace quadshot::studio {
namespace {

using TrackProperty = TimelineTrack::Property;

/// In the order of TimelineTrack::Property: each one's name, and the field of a .csb's slot that holds its key.
constexpr auto trackKinds = std::to_array<std::pair<std::string_view, int>>({
    {"ActionValue", 7},
    {"Alpha", 5},
    {"AnchorPoint", 1},
    {"BlendFunc", 8},
    {"CColor", 2},
    {"FileData", 3},
    {"Position", 0},
    {"RotationSkew", 1},
    {"Scale", 1},
    {"VisibleForFrame", 6},
    {"ZOrder", 5},
});

void readInnerAction(const Record& in, TimelineKey& key) {
    constexpr std::array<std::string_view, 3> modes{"LoopAction", "NoLoopAction", "SingleFrame"};
    constexpr int singleFrame = 2;
    if (in.choice({2, "InnerActionType"}, modes) == singleFrame) {
        key.numbers.x = static_cast<float>(in.integer({4, "SingleFrameIndex"}, 0));
    } else {
        key.clip = in.text({3, "CurrentAniamtionName"}, "");
    }
}

TimelineKey readKey(const Record& in, TrackProperty property, Diagnostics& diagnostics) {
    TimelineKey key{.frame = in.integer({0, "FrameIndex"}, 0), .tweens = false};
    using enum TimelineTrack::Property;
    switch (property) {
        case ActionValue: readInnerAction(in, key); return key;
        case BlendFunc: key.blend = readBlendFunc(in, {2, "Src", "Dst"}, diagnostics); return key;
        case FileData: key.picture = readResource(in, {2, "TextureFile"}); return key;
        case VisibleForFrame: key.numbers.x = in.flag({2, "Value"}, true) ? 1 : 0; return key;
        case ZOrder: key.numbers.x = static_cast<float>(in.integer({2, "Value"}, 0)); return key;
        case Alpha: key.numbers.x = static_cast<float>(in.integer({2, "Value"}, 0)); break;
        case CColor: {
            const Color color = in.color({2, "Color"}, white);
            key.numbers = {color.r, color.g, color.b};
            break;
        }
        default: key.numbers = Vec3(in.pair({2, "X", "Y"}, {}), 0);
    }
    key.tweens = in.flag({1, "Tween"}, true);
    if (const std::unique_ptr<Record> ease = in.table({3, "*"})) {
        key.ease = ease->integer({0, "Type"}, -1);
        key.easePoints = ease->points({1, "Points"});
    }
    return key;
}

SavedTimeline readTimeline(const Record& root, Diagnostics& diagnostics) {
    SavedTimeline timeline;
    for (const auto& clip : root.tables({5, "AnimationList"})) {
        timeline.clips.try_emplace(clip->text({0, "Name"}, ""), SavedTimeline::Clip{clip->integer({1, "StartIndex"}, 0),
                                                                                    clip->integer({2, "EndIndex"}, 0)});
    }
    const std::unique_ptr<Record> action = root.table({4, "Animation"});
    if (!action) return timeline;
    if (const float speed = action->number({1, "Speed"}, 0); speed > 0) timeline.speed = speed;
    for (const auto& in : action->tables({2})) {
        const auto kind =
            std::ranges::find(trackKinds, in->text({0, "Property"}, ""), [](const auto& entry) { return entry.first; });
        if (kind == trackKinds.end()) continue;
        TimelineTrack track{static_cast<TrackProperty>(kind - trackKinds.begin()), in->integer({1, "ActionTag"}, 0)};
        for (const auto& slot : in->tables({2})) {
            if (const std::unique_ptr<Record> key = slot->table({kind->second}))
                track.keys.push_back(readKey(*key, track.property, diagnostics));
        }
        std::ranges::stable_sort(track.keys, {}, &TimelineKey::frame);
        if (!track.keys.empty()) timeline.tracks.push_back(std::move(track));
    }
    std::ranges::stable_sort(timeline.tracks, {}, &TimelineTrack::property);
    if (!timeline.tracks.empty())
        timeline.clips[std::string(SavedTimeline::wholeClip)] = {0, action->integer({0, "Duration"}, 0)};
    return timeline;
}

}  // namespace

SavedFile readSavedFile(const Source& source, Diagnostics& diagnostics) {
    const bool isSource = lowerCase(Path(source.file).extension().string()) == ".csd";
    const std::unique_ptr<Record> root = isSource ? openSource(source) : openBinary(source);
    const std::unique_ptr<Record> tree = root->table({3, "ObjectData"});
    if (!tree) throw InputError({source.file}, "it holds no tree of nodes, so it is not a file of Cocos Studio");
    return {root->sheets(), readNodeTree(*tree, diagnostics), readTimeline(*root, diagnostics)};
}

}  // namespace quadshot::studio
