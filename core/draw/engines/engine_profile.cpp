#include "core/draw/engines/engine_profile.h"

#include <array>

#include "core/draw/engines/cocos2dx3.h"
#include "core/draw/engines/creator2.h"
#include "core/draw/engines/creator3.h"

namespace quadshot {

std::span<const EngineProfile* const> engineProfiles() {
    static constexpr std::array profiles{&cocos2dxProfile, &creator2Profile, &creator3Profile};
    return profiles;
}

}  // namespace quadshot
