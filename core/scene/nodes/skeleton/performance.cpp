#include "core/scene/nodes/skeleton/performance.h"

#include <algorithm>
#include <map>
#include <numeric>

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/scene/nodes/skeleton/skeleton.h"
#include "core/scene/nodes/skeleton/skeleton_moment.h"

namespace quadshot {
namespace {

using spine::Index;
using spine::none;

class MomentResolver {
public:
    MomentResolver(const SkeletonProps& props, const GeometryContext& context, Performance& out)
        : props_(props), data_(*props.data), moment_(*props.moment), context_(context), out_(out) {}

    void resolve() {
        if (moment_.skin)
            out_.skin = *moment_.skin != spine::defaultSkinName ? find(data_.skins, *moment_.skin, "skin") : none;
        for (const SkeletonMoment::Track& track : moment_.tracks) {
            const Index found = find(data_.animations, track.animation, "animation");
            if (found == none) continue;
            const spine::Animation& animation = data_.animations[found];
            out_.tracks.push_back({&animation,
                                   {.duration = animation.duration,
                                    .loops = track.loops,
                                    .timeScale = track.timeScale,
                                    .start = track.time}});
        }
        resolveBones();
        resolveSlots();
        resolveDrawOrder();
    }

private:
    void warnOfMissing(std::string_view what, const std::string& name) const {
        context_.warn(Warning::MissingInSkeleton,
                      fmt::format("{} has no {} {}, which its moment names", inQuotes(props_.file.filename().string()),
                                  what, inQuotes(name)));
    }

    template <typename Named>
    Index find(const std::vector<Named>& items, const std::string& name, std::string_view what) const {
        const Index found = spine::indexOf(items, name);
        if (found == none) warnOfMissing(what, name);
        return found;
    }

    /// The engine scales a file's lengths as it reads them, and we scale the pose.
    double unscaled(double length) const { return props_.dataScale != 0 ? length / props_.dataScale : 0; }

    void resolveBones() {
        using enum spine::Field;
        constexpr std::array<spine::Field, SkeletonMoment::boneKeys.size()> fields{X,      Y,      Rotation, ScaleX,
                                                                                   ScaleY, ShearX, ShearY};
        for (const auto& [name, values] : moment_.bones) {
            const Index bone = find(data_.bones, name, "bone");
            for (std::size_t i = 0; bone != none && i < fields.size(); ++i) {
                const std::optional<float> value = values[i];
                const bool isLength = fields[i] == X || fields[i] == Y;
                if (value) out_.departures.bones.push_back({bone, fields[i], isLength ? unscaled(*value) : *value});
            }
        }
    }

    /// The key is the slot and the name. Of several, the skin that it wears comes first, then the default skin, then
    /// the file's order.
    std::map<std::pair<Index, std::string_view>, spine::Rig::Borrowed> attachmentsByName() const {
        const auto rankOf = [&](const spine::Rig::Borrowed& candidate) {
            return std::tuple(candidate.skin != out_.skin, data_.skins[candidate.skin].name != spine::defaultSkinName,
                              candidate.attachment);
        };
        std::map<std::pair<Index, std::string_view>, spine::Rig::Borrowed> found;
        for (Index skin = 0; skin < data_.skins.size(); ++skin) {
            for (const auto& [placeholder, attachment] : data_.skins[skin].attachments) {
                const spine::Rig::Borrowed candidate{data_.placeholders[placeholder], attachment, skin};
                auto& best =
                    found.try_emplace({candidate.slot, data_.attachments[attachment].name}, candidate).first->second;
                if (rankOf(candidate) < rankOf(best)) best = candidate;
            }
        }
        return found;
    }

    void resolveSlots() {
        if (moment_.slots.empty()) return;
        const auto attachments = attachmentsByName();
        const auto unit = [](Color color) { return spine::Rgba(color.r, color.g, color.b, color.a) / 255.0; };
        for (const auto& [name, slot] : moment_.slots) {
            const Index index = find(data_.slots, name, "slot");
            if (index == none) continue;
            spine::Departures::OfSlot& departure = out_.departures.slots.emplace_back();
            departure.slot = index;
            if (slot.color) departure.color = unit(*slot.color);
            if (slot.dark) departure.dark = spine::Rgb(unit(*slot.dark));
            if (slot.deform) {
                const std::vector<float>& numbers = *slot.deform;
                std::vector<spine::Point>& points = departure.deform.emplace();
                for (std::size_t i = 0; i + 1 < numbers.size(); i += 2)
                    points.emplace_back(unscaled(numbers[i]), unscaled(numbers[i + 1]));
            }
            if (!slot.attachment) continue;
            if (slot.attachment->empty()) {
                departure.attachment = none;
            } else if (const auto shown = attachments.find({index, *slot.attachment}); shown != attachments.end()) {
                departure.attachment = shown->second.attachment;
                out_.borrowed.push_back(shown->second);
            } else {
                warnOfMissing("attachment", *slot.attachment);
            }
        }
    }

    /// The slots that it does not name come last.
    void resolveDrawOrder() {
        if (moment_.drawOrder.empty()) return;
        std::vector<std::size_t> places(data_.slots.size(), moment_.drawOrder.size());
        for (std::size_t place = 0; place < moment_.drawOrder.size(); ++place) {
            if (const Index slot = find(data_.slots, moment_.drawOrder[place], "slot"); slot != none)
                places[slot] = place;
        }
        std::vector<Index>& order = out_.departures.drawOrder;
        order.resize(places.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {}, [&](Index slot) { return places[slot]; });
    }

    const SkeletonProps& props_;
    const spine::SkeletonData& data_;
    const SkeletonMoment& moment_;
    const GeometryContext& context_;
    Performance& out_;
};

}  // namespace

Performance::Performance(const SkeletonProps& props, const GeometryContext& context) : skin(props.skin) {
    if (props.moment) {
        MomentResolver(props, context, *this).resolve();
    } else if (props.animation != none) {
        const spine::Animation& animation = props.data->animations[props.animation];
        tracks.push_back(
            {&animation, {.duration = animation.duration, .loops = props.loops, .start = props.startTime}});
    }
    const bool isCached = props.isCached || (props.moment && props.moment->isCached);
    hasOwnClocks = props.moment && !isCached && !tracks.empty();
    if (!hasOwnClocks) {
        tracks.resize(std::min<std::size_t>(tracks.size(), 1));
        timing = tracks.empty() ? skeleton::Timing{.duration = 0} : tracks[0].timing;
    }
    timing.timeScale *= props.timeScale;
    timing.isCached = isCached;
}

void Performance::pose(double time, spine::Pose& posed) const {
    std::vector<spine::Played> played;
    for (const Track& track : tracks) {
        skeleton::Playhead playhead(track.timing);
        playhead.advance(time);
        played.push_back({track.animation, hasOwnClocks ? playhead.time() : time});
    }
    posed.set(played, departures, !hasOwnClocks || time == 0);
}

}  // namespace quadshot
