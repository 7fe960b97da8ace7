#include "core/scene/nodes/creator_particles/creator_particles.h"

#include <gtest/gtest.h>

#include "core/ui/particles.h"

namespace quadshot::testing {
namespace {

ui::ParticleSystem systemWith(float rate, float life, float duration = -1) {
    ParticleConfig config = creatorParticleDefaults();
    config.emissionRate = rate;
    config.life = {life, 0};
    config.duration = duration;
    ui::ParticleSystem system;
    system.config = std::make_shared<ParticleConfig>(config);
    system.frame.asset = std::make_shared<ui::FrameAsset>();
    return system;
}

}  // namespace

TEST(CreatorParticles, AppearWhenTheFirstAreHalfThroughTheirLife) {
    EXPECT_EQ(ui::frameOfAppearance(systemWith(100, 0.5F), 600), 16);
    EXPECT_EQ(ui::frameOfAppearance(systemWith(100, 30), 600), 61);
    EXPECT_EQ(ui::frameOfAppearance(systemWith(0.7F, 0.5F), 600), 101);
    EXPECT_EQ(ui::frameOfAppearance(systemWith(100, 0.5F), 10), 10);
}

TEST(CreatorParticles, NeverAppearIfNoneIsBorn) {
    EXPECT_FALSE(ui::frameOfAppearance(systemWith(0, 1), 600));
    EXPECT_FALSE(ui::frameOfAppearance(systemWith(1, 1, 0.5F), 600));
    ui::ParticleSystem stopped = systemWith(100, 1);
    stopped.playsOnLoad = false;
    EXPECT_FALSE(ui::frameOfAppearance(stopped, 600));
}

}  // namespace quadshot::testing
