#include "core/scene/effect/pass_state.h"

#include <algorithm>
#include <array>
#include <vector>

#include <fmt/core.h>

#include "core/base/text.h"

namespace quadshot {
namespace {

constexpr auto flagWords = std::to_array<std::string_view>({"false", "true"});
constexpr auto factorWords = std::to_array<std::string_view>(
    {"zero", "one", "src_alpha", "dst_alpha", "one_minus_src_alpha", "one_minus_dst_alpha", "src_color", "dst_color",
     "one_minus_src_color", "one_minus_dst_color", "src_alpha_saturate"});
/// The last factor can only be the source's.
constexpr std::span<const std::string_view> destinationWords = std::span(factorWords).first(factorWords.size() - 1);
constexpr auto equationWords = std::to_array<std::string_view>({"add", "sub", "rev_sub", "min", "max"});
constexpr auto cullWords = std::to_array<std::string_view>({"none", "front", "back"});
constexpr auto channelWords = std::to_array<std::string_view>(
    {"none", "r", "g", "rg", "b", "rb", "gb", "rgb", "a", "ra", "ga", "rga", "ba", "rba", "gba", "all"});
constexpr auto comparisonWords = std::to_array<std::string_view>(
    {"never", "less", "equal", "less_equal", "greater", "not_equal", "greater_equal", "always"});
constexpr auto operationWords =
    std::to_array<std::string_view>({"zero", "keep", "replace", "incr", "decr", "invert", "incr_wrap", "decr_wrap"});
constexpr auto creator2Spellings = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"lequal", "less_equal"}, {"notequal", "not_equal"}, {"gequal", "greater_equal"}});

constexpr int allStencilBits = 0xFF;
/// Creator 3's masks have 32 bits, of which only the last 8 count.
constexpr int largestStencilValue = 0xFFFF;

using StateGroup = StateKey::Group;
constexpr auto allStateKeys = std::to_array<StateKey>({
    {"blend", StateGroup::BlendTarget, flagWords},
    {"blendSrc", StateGroup::BlendTarget, factorWords},
    {"blendDst", StateGroup::BlendTarget, destinationWords},
    {"blendEq", StateGroup::BlendTarget, equationWords},
    {"blendSrcAlpha", StateGroup::BlendTarget, factorWords},
    {"blendDstAlpha", StateGroup::BlendTarget, destinationWords},
    {"blendAlphaEq", StateGroup::BlendTarget, equationWords},
    {"blendColorMask", StateGroup::BlendTarget, channelWords},
    {"cullMode", StateGroup::Rasterizer, cullWords},
    {"isFrontFaceCCW", StateGroup::Rasterizer, flagWords},
    {"depthTest", StateGroup::DepthStencil, flagWords},
    {"depthWrite", StateGroup::DepthStencil, flagWords},
    {"depthFunc", StateGroup::DepthStencil, comparisonWords},
    {"stencilTest", StateGroup::DepthStencil, flagWords},
    {"stencilFuncFront", StateGroup::DepthStencil, comparisonWords},
    {"stencilRefFront", StateGroup::DepthStencil, {}, largestStencilValue},
    {"stencilMaskFront", StateGroup::DepthStencil, {}, largestStencilValue},
    {"stencilWriteMaskFront", StateGroup::DepthStencil, {}, largestStencilValue},
    {"stencilFailOpFront", StateGroup::DepthStencil, operationWords},
    {"stencilZFailOpFront", StateGroup::DepthStencil, operationWords},
    {"stencilZPassOpFront", StateGroup::DepthStencil, operationWords},
});

int numberOfFactor(BlendFactor factor) {
    return static_cast<int>(std::ranges::find(factorWords, lowerCase(nameOf(factor))) - factorWords.begin());
}

class StateResolver {
public:
    StateResolver(const PassState& state, ShaderDialect dialect)
        : state_(state), isCreator3_(dialect == ShaderDialect::Creator3) {}

    DrawState resolve() const {
        DrawState made{.blends = valueOf("blend", false)};
        if (made.blends) addBlending(made);
        made.raster.cull = culledFace();
        made.raster.depth = depthTest();
        // Creator 2 has no colour mask, and Creator 3 always puts its masks' stencil state in place of a pass's.
        if (isCreator3_) made.raster.colorMask = valueOf("blendColorMask", RasterState::allChannels);
        if (!isCreator3_ && valueOf("stencilTest", false)) made.raster.stencil = stencilTest();
        return made;
    }

private:
    template <typename T>
    T valueOf(std::string_view key, T fallback) const {
        const auto given = state_.find(key);
        return given != state_.end() ? static_cast<T>(given->second) : fallback;
    }

    BlendFactor factorOf(std::string_view key, BlendFactor fallback) const {
        const int number = valueOf(key, numberOfFactor(fallback));
        const auto isIt = [&](const auto& entry) { return numberOfFactor(entry.second) == number; };
        return std::ranges::find_if(blendFactorNames, isIt)->second;
    }

    void addBlending(DrawState& made) const {
        const Blend usual = isCreator3_ ? noBlend : straightAlpha;
        made.blend = {factorOf("blendSrc", usual.source), factorOf("blendDst", usual.destination)};
        if (isCreator3_ || state_.contains("blendSrcAlpha") || state_.contains("blendDstAlpha"))
            made.raster.alphaBlend = {factorOf("blendSrcAlpha", usual.source),
                                      factorOf("blendDstAlpha", usual.destination)};
        made.raster.equation = valueOf("blendEq", RasterState::Equation::Add);
        made.raster.alphaEquation = valueOf("blendAlphaEq", RasterState::Equation::Add);
    }

    RasterState::Cull culledFace() const {
        using enum RasterState::Cull;
        const RasterState::Cull cull = valueOf("cullMode", Back);
        if (cull == None || !isCreator3_ || valueOf("isFrontFaceCCW", true)) return cull;
        return cull == Back ? Front : Back;
    }

    DepthTest depthTest() const {
        const bool writes = valueOf("depthWrite", isCreator3_);
        if (valueOf("depthTest", isCreator3_)) return {valueOf("depthFunc", Comparison::Less), writes};
        // GL writes no depth while its test is off, so Creator 2 turns on a test that always passes.
        return {.writes = writes && !isCreator3_};
    }

    StencilTest stencilTest() const {
        constexpr StencilTest::Operation keep = StencilTest::Operation::Keep;
        return {.passes = valueOf("stencilFuncFront", Comparison::Always),
                .reference = static_cast<std::uint8_t>(std::min(valueOf("stencilRefFront", 0), allStencilBits)),
                .readMask = valueOf<std::uint8_t>("stencilMaskFront", allStencilBits),
                .writeMask = valueOf<std::uint8_t>("stencilWriteMaskFront", allStencilBits),
                .onFail = valueOf("stencilFailOpFront", keep),
                .onDepthFail = valueOf("stencilZFailOpFront", keep),
                .onPass = valueOf("stencilZPassOpFront", keep)};
    }

    const PassState& state_;
    bool isCreator3_;
};

}  // namespace

bool StateKey::allows(int number) const {
    return number >= 0 && number <= (words.empty() ? largest : static_cast<int>(words.size()) - 1);
}

int StateKey::numberOf(std::string_view word, const SourceLocation& location) const {
    std::string spelling = lowerCase(word);
    for (const auto& [old, usual] : creator2Spellings) spelling = spelling == old ? usual : spelling;
    if (const auto found = std::ranges::find(words, spelling); found != words.end())
        return static_cast<int>(found - words.begin());
    if (const std::optional<int> number = parseInteger(word); number && allows(*number)) return *number;
    if (words.empty())
        throw InputError(location, fmt::format("{} is not a number from 0 to {}", inQuotes(word), largest));
    if (spelling == factorWords.back() && name.starts_with("blendDst"))
        throw InputError(location, "src_alpha_saturate can only be the source factor");
    throw InputError(location, fmt::format("{} is not one of {}", inQuotes(word),
                                           joined(std::vector<std::string>(words.begin(), words.end()), ", ")));
}

std::span<const StateKey> stateKeys() {
    return allStateKeys;
}

PassState stateOf(Blend blend) {
    PassState state{{"blendSrc", numberOfFactor(blend.source)}, {"blendDst", numberOfFactor(blend.destination)}};
    // These factors also stand for blending that is off.
    if (blend != noBlend) state["blend"] = 1;
    return state;
}

DrawState drawStateOf(const PassState& state, ShaderDialect dialect) {
    return StateResolver(state, dialect).resolve();
}

}  // namespace quadshot
