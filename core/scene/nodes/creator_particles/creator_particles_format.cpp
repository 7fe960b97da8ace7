#include <cmath>

#include "core/base/limits.h"
#include "core/scene/exact_time.h"
#include "core/scene/material_keys.h"
#include "core/scene/nodes/creator_particles/creator_particles.h"
#include "core/scene/nodes/creator_particles/particle_moment.h"

namespace quadshot {
namespace {

constexpr std::array<std::string_view, 3> positionTypeNames{"free", "relative", "grouped"};

Spread readSpread(const Value& value) {
    if (value.json().isNumber()) return {value.number(), 0};
    const Vec2 pair = value.vec2();
    return {pair.x, pair.y};
}

std::array<Spread, 4> readColorSpread(const Value& value) {
    const std::vector<Value> pair = value.tuple(2, 2, "[color, variance]");
    return ColorSpread{pair[0].color(), pair[1].color()}.channels();
}

ParticleConfig readEmission(Fields& fields) {
    ParticleConfig config = creatorParticleDefaults();
    config.maxParticles = fields.integer("totalParticles", config.maxParticles, 0);
    config.duration = fields.number("duration", config.duration);
    config.emissionRate = fields.number("emissionRate", config.emissionRate, 0);
    for (const auto& [name, member] : creatorParticleSpreads) fields.read(name, config.*member, readSpread);
    fields.read("startColor", config.startColor, readColorSpread);
    fields.read("endColor", config.endColor, readColorSpread);
    fields.read("sourcePos", config.sourcePosition, &Value::vec2);
    fields.read("posVar", config.positionVariance, &Value::vec2);
    fields.read("gravity", config.gravity, &Value::vec2);
    config.radiusMode = fields.flag("radiusMode");
    config.rotationIsDirection = fields.flag("rotationIsDir");
    fields.read("positionType", config.positionType, [](const Value& value) {
        return static_cast<ParticleConfig::PositionType>(value.oneOf(positionTypeNames));
    });
    return config;
}

void writeEmission(NodeWriteContext& out, const ParticleConfig& config) {
    out.set("totalParticles", config.maxParticles).set("duration", config.duration);
    out.set("emissionRate", config.emissionRate);
    for (const auto& [name, member] : creatorParticleSpreads)
        out.set(name, Vec2((config.*member).base, (config.*member).variance));
    const ColorSpread start = ColorSpread::of(config.startColor);
    const ColorSpread end = ColorSpread::of(config.endColor);
    out.set("startColor", std::vector{start.base, start.variance}).set("endColor", std::vector{end.base, end.variance});
    out.setUnless("sourcePos", config.sourcePosition, Vec2(0)).setUnless("posVar", config.positionVariance, Vec2(0));
    out.setUnless("gravity", config.gravity, Vec2(0)).setUnless("radiusMode", config.radiusMode, false);
    out.setUnless("rotationIsDir", config.rotationIsDirection, false);
    out.set("positionType", positionTypeNames.at(static_cast<std::size_t>(config.positionType)));
}

}  // namespace

ColorSpread ColorSpread::of(const std::array<Spread, 4>& channels) {
    const auto bytes = [&](float Spread::*part) {
        const auto byte = [&](std::size_t i) { return toChannel(std::round(std::abs(channels[i].*part) * 255)); };
        return Color{byte(0), byte(1), byte(2), byte(3)};
    };
    return {bytes(&Spread::base), bytes(&Spread::variance)};
}

std::array<Spread, 4> ColorSpread::channels() const {
    const auto channel = [&](std::uint8_t Color::*part) {
        return Spread{static_cast<float>(base.*part) / 255, static_cast<float>(variance.*part) / 255};
    };
    return {channel(&Color::r), channel(&Color::g), channel(&Color::b), channel(&Color::a)};
}

ParticleConfig creatorParticleDefaults() {
    ParticleConfig config;
    config.maxParticles = 150;
    config.emissionRate = 10;
    config.life = {1, 0};
    config.angle = {90, 20};
    config.startSize = {50, 0};
    config.speed = {180, 50};
    config.tangentialAcceleration = {80, 0};
    config.startColor = ColorSpread{white, transparent}.channels();
    config.endColor = ColorSpread{{255, 255, 255, 0}, transparent}.channels();
    return config;
}

void readCreatorParticles(const NodeReadContext& in) {
    Fields& fields = in.fields;
    CreatorParticleProps props;
    props.config = std::make_shared<ParticleConfig>(readEmission(fields));

    const Value image = fields.need("image");
    SpriteFrame& frame = props.picture.frame;
    if (fields.flag("embedded")) {
        props.embeddedIn = in.assets.locate(image);
        frame.texture =
            &in.assets.embeddedTexture(props.embeddedIn, in.assets.read(image, readParticleConfig)->embeddedImage);
    } else {
        frame.texture = &in.assets.texture(image);
    }
    Rect rect{0, 0, frame.texture->size.vector().x, frame.texture->size.vector().y};
    fields.read("rect", rect, &Value::rect);
    frame.layout = FrameLayout::untrimmed(rect);
    frame.layout.rotated = fields.flag("rotated");
    props.picture.blend = readBlend(fields, straightAlpha).value_or(straightAlpha);
    props.picture.shader = readShader(in);

    props.plays = fields.flag("playOnLoad", true);
    props.removesOnFinish = fields.flag("autoRemoveOnFinish");
    fields.read("seed", props.seed, &Value::bitMask);
    props.startTime = readSeconds(fields, "startTime");
    if (const auto moment = fields.find("moment"))
        props.moment = std::make_shared<ParticleMoment>(readParticleMoment(*moment));
    in.node.setProps(std::move(props));
}

void CreatorParticleProps::write(NodeWriteContext& out) const {
    const SpriteFrame& frame = picture.frame;
    out.set("image", embeddedIn.empty() ? out.scene.nameOf(*frame.texture) : out.scene.nameOf(embeddedIn));
    out.setUnless("embedded", !embeddedIn.empty(), false);
    out.set("rect", frame.layout.rect).setUnless("rotated", frame.layout.rotated, false);
    writeBlend(out, picture.blend, straightAlpha);
    writeShader(out, picture.shader);
    out.setUnless("playOnLoad", plays, true).setUnless("autoRemoveOnFinish", removesOnFinish, false);
    out.setUnless("seed", seed, 0).setUnless("startTime", startTime, 0);
    if (moment) out.set("moment", toJson(*moment));
    writeEmission(out, *config);
}

}  // namespace quadshot
