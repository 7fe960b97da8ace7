#include "core/scene/effect/effect.h"
#include "core/ui/assets.h"

namespace quadshot::ui {

bool EffectUse::sets(const std::string& macro) const {
    return !passes.empty() && passes[0].defines.contains(macro) && passes[0].defines.at(macro) != "0";
}

bool EffectUse::drawsAsSprite() const {
    if (dialect != ShaderDialect::Creator3 || file != Effect::builtinSprite || technique != 0 || !sets("USE_TEXTURE") ||
        sets("USE_ALPHA_TEST") || sets("USE_PIXEL_ALIGNMENT"))
        return false;
    // The editor saves keys that have their defaults too.
    const PassState usual{{"blend", 1},
                          {"blendDstAlpha", stateOf(straightAlpha).at("blendDst")},
                          {"cullMode", 0},
                          {"depthTest", 0},
                          {"depthWrite", 0}};
    PassState state = passes[0].state;
    state.erase("blend");
    state.insert(usual.begin(), usual.end());
    return drawStateOf(state, dialect).raster == drawStateOf(usual, dialect).raster;
}

}  // namespace quadshot::ui
