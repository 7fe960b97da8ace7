#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "core/assets/embedded_image.h"
#include "core/base/geometry.h"
#include "core/base/source.h"

namespace quadshot {

/// A value drawn evenly from base - variance to base + variance.
struct Spread {
    float base = 0;
    float variance = 0;
};

/// A Particle Designer file. Angles are in degrees and colours in 0-1.
struct ParticleConfig {
    /// As an end size or end radius: keep the start value.
    static constexpr float sameAsStart = -1;
    /// As a duration. For Cocos2d-x, any other negative number means the same here.
    static constexpr float endless = -1;

    int maxParticles = 0;
    /// Of the emission, in seconds.
    float duration = endless;
    bool radiusMode = false;
    /// 1 or -1.
    float yFlip = 1;
    /// GL's numbers.
    int blendSource = 0;
    int blendDestination = 0;

    Spread life, angle, startSize, endSize, startSpin, endSpin;
    std::array<Spread, 4> startColor, endColor;
    /// Where the emitter stood in the editor.
    Vec2 sourcePosition{};
    Vec2 positionVariance{};

    Vec2 gravity{};
    Spread speed, radialAcceleration, tangentialAcceleration;
    bool rotationIsDirection = false;

    Spread startRadius, endRadius, turnPerSecond;

    /// As written, perhaps with a folder. The embedded image stands in if it is missing.
    std::string image;
    EmbeddedImage embeddedImage;
    TextPosition imageNamedAt;

    // What only Creator reads.
    float emissionRate = 0;
    /// What living particles move with: nothing, the emitter's parent, or the emitter.
    enum class PositionType : std::uint8_t { Free, Relative, Grouped } positionType = PositionType::Free;
    std::string frameUuid;
};

ParticleConfig readParticleConfig(const Source& source, Diagnostics& diagnostics);

}  // namespace quadshot
