#include "core/ui/clip.h"

#include <algorithm>

#include "core/base/color.h"
#include "core/ui/rotation.h"
#include "core/ui/uniform_values.h"

namespace quadshot::ui {
namespace {

/// This is the key that holds at a time, and the share of the way to the next one, which is 0 if the time is on the
/// key.
struct KeySpan {
    const Key* from;
    const Key* to = from;
    double share = 0;

    double weight() const { return from->curve ? from->curve(share) : share; }
};

KeySpan spanAt(const std::vector<Key>& keys, double time, double slack) {
    const auto next = std::ranges::upper_bound(keys, time + slack, {}, &Key::time);
    if (next == keys.begin()) return {&*next};
    const Key& key = *(next - 1);
    if (next == keys.end() || time - key.time <= slack) return {&key};
    return {&key, &*next, (time - key.time) / (next->time - key.time)};
}

glm::dvec4 mixOver(const KeySpan& span) {
    const glm::dvec4& from = span.from->value.numbers;
    const glm::dvec4& to = span.to->value.numbers;
    if (span.share == 0) return from;
    if (!span.from->handles) return from + (to - from) * span.weight();
    const auto [out, in] = *span.from->handles;
    const double length = span.to->time - span.from->time;
    const double t = solveBezier(out.x / length, 1 + in.x / length, span.share);
    return glm::dvec4(pointOnBezier(from.x, from.x + out.y, to.x + in.y, to.x, t));
}

glm::dvec4 mixFloatsOver(const KeySpan& span, Track::Form form) {
    const Vec4 from(span.from->value.numbers);
    const auto weight = static_cast<float>(span.share == 0 ? 0 : span.weight());
    const Vec4 mixed = weight == 0 ? from : from + (Vec4(span.to->value.numbers) - from) * weight;
    if (form == Track::Form::Floats) return mixed;
    return {toChannel(mixed.r), toChannel(mixed.g), toChannel(mixed.b), toChannel(mixed.a)};
}

glm::dvec4 turnOver(const KeySpan& span) {
    const auto turnOf = [](const Key& key) {
        const glm::dvec4& terms = key.value.numbers;
        return glm::dquat(terms.w, terms.x, terms.y, terms.z);
    };
    return {anglesOf(mixTurns(turnOf(*span.from), turnOf(*span.to), span.share == 0 ? 0 : span.weight())), 0};
}

PropertyValue withUniform(const Track& track, const UniformTarget& target, double time, double slack,
                          const PropertyValue& present) {
    const std::shared_ptr<const UniformValues> before = present.asset.as<UniformValues>().asset;
    UniformValues values = before ? *before : UniformValues();
    for (const Channel& channel : track.channels) {
        const double number = channel.valueAt(time, slack);
        values.numbers[{target.pass, target.name, channel.part}] = static_cast<float>(
            track.form == Track::Form::Color ? std::clamp(std::round(number), 0.0, 255.0) / 255 : number);
    }
    if (before && before->numbers == values.numbers) return present;
    return {.asset = {std::make_shared<UniformValues>(std::move(values))}};
}

}  // namespace

double Channel::valueAt(double time, double slack) const {
    const double start = keys.front().time;
    const double length = keys.back().time - start;
    const bool isBefore = time < start;
    const bool isOutside = length > slack && (isBefore || time > keys.back().time);
    const Extrapolation way = !isOutside ? Extrapolation::Hold : isBefore ? before : after;
    if (way == Extrapolation::Line) {
        const Key& end = isBefore ? keys.front() : keys.back();
        const Key& inner = isBefore ? keys[1] : keys[keys.size() - 2];
        const double apart = inner.time - end.time;
        const double slope = std::abs(apart) > slack ? (inner.value.numbers.x - end.value.numbers.x) / apart : 0;
        constexpr double beyondAnyLimit = 1e30;
        return std::clamp(end.value.numbers.x + slope * (time - end.time), -beyondAnyLimit, beyondAnyLimit);
    }
    if (way == Extrapolation::Loop) time = start + glm::mod(time - start, length);
    if (way == Extrapolation::PingPong) time = start + length - std::abs(glm::mod(time - start, 2 * length) - length);
    return mixOver(spanAt(keys, time, slack)).x;
}

PropertyValue Track::valueAt(double time, double slack, const PropertyValue& present) const {
    if (uniform) return withUniform(*this, *uniform, time, slack, present);
    if (keys.empty()) {
        PropertyValue value{present.numbers};
        for (const Channel& channel : channels) value.numbers[channel.part] = channel.valueAt(time, slack);
        if (form == Form::Color) value.numbers = glm::round(value.numbers);
        return value;
    }
    const KeySpan span = spanAt(keys, time, slack);
    if (property->type > Property::Type::Color) return span.from->value;
    if (form == Form::Floats || form == Form::Bytes) return {mixFloatsOver(span, form)};
    return {form == Form::Quaternion ? turnOver(span) : mixOver(span)};
}

double ClipAsset::timeAt(double clock) const {
    if (duration <= 0) return 0;
    const double elapsed = loops ? std::abs(clock) : std::min(std::abs(clock), duration);
    // A round that has just ended shows its end, and not the start of the next.
    const double rest = std::fmod(elapsed, duration);
    const double time = rest == 0 && elapsed > 0 ? duration : rest;
    if (skipsEnd && rest == 0) return 0;
    const bool isOddRound = std::fmod(std::round((elapsed - time) / duration), 2) == 1;
    const bool runsBackwards = (isReversed != (pingPongs && isOddRound)) != (clock < 0);
    return runsBackwards ? duration - time : time;
}

}  // namespace quadshot::ui
