#include "core/import/creator_classes.h"

#include <array>

#include "core/base/text.h"

namespace quadshot::creator {
namespace {

struct RendererClass {
    std::string_view name;
    /// Saved fields that no other class has, and a user's script is not likely to.
    std::array<std::string_view, 3> fields{};
};

/// In the order in which their fields are looked for.
constexpr auto renderers = std::to_array<RendererClass>({
    {"cc.RichText", {"_N$handleTouchEvent", "_N$imageAtlas", "_handleTouchEvent"}},
    {"cc.Label", {"_N$overflow", "_N$horizontalAlign", "_isSystemFontUsed"}},
    {"cc.Mask", {"_N$alphaThreshold", "_N$inverted", "_segments"}},
    {"cc.Sprite", {"_isTrimmedMode", "_fillCenter"}},
    {"cc.Graphics", {"_miterLimit", "_lineJoin"}},
    {"sp.Skeleton", {"_N$skeletonData", "_skeletonData", "_preCacheMode"}},
    {"dragonBones.ArmatureDisplay", {"_N$dragonAsset", "_dragonAsset", "_armatureName"}},
    {"cc.ParticleSystem", {"emissionRate", "totalParticles"}},
    {"cc.TiledMap", {"_tmxFile"}},
    {"cc.MotionStreak", {"_minSeg", "_fadeTime"}},
    {"cc.MeshRenderer", {"_shadowCastingMode", "_receiveShadows"}},
    {"cc.ParticleSystem3D"},
    {"cc.SkinnedMeshRenderer"},
    {"cc.TiledLayer"},
    {"cc.PageViewIndicator"},
    {"cc.RenderComponent", {"_materials"}},
});

constexpr auto others = std::to_array<std::string_view>({
    "cc.Animation",
    "cc.AudioSource",
    "cc.BlockInputEvents",
    "cc.Button",
    "cc.Camera",
    "cc.Canvas",
    "cc.Component",
    "cc.ConstantForce",
    "cc.EditBox",
    "cc.LabelOutline",
    "cc.LabelShadow",
    "cc.Layout",
    "cc.Light",
    "cc.MissingScript",
    "cc.PageView",
    "cc.ProgressBar",
    "cc.SafeArea",
    "cc.ScrollView",
    "cc.Scrollbar",
    "cc.SkeletonAnimation",
    "cc.Slider",
    "cc.StudioComponent",
    "cc.StudioWidget",
    "cc.SubContextView",
    "cc.SwanSubContextView",
    "cc.TiledObjectGroup",
    "cc.TiledTile",
    "cc.Toggle",
    "cc.ToggleContainer",
    "cc.ToggleGroup",
    "cc.VideoPlayer",
    "cc.ViewGroup",
    "cc.WXSubContextView",
    "cc.WebView",
    "cc.Widget",
});

bool isPhysics(std::string_view type) {
    return std::ranges::any_of(std::array{"Collider", "Joint", "RigidBody"},
                               [&](const char* word) { return type.find(word) != std::string_view::npos; });
}

std::string_view withoutPrefix(std::string_view name) {
    return name.substr(name.find('.') + 1);
}

std::vector<std::string_view> allClasses() {
    std::vector<std::string_view> names(others.begin(), others.end());
    for (const RendererClass& renderer : renderers) names.push_back(renderer.name);
    return names;
}

}  // namespace

ClassKind kindOfClass(std::string_view type) {
    if (!type.starts_with("cc.") && !type.starts_with("sp.") && !type.starts_with("dragonBones."))
        return ClassKind::Script;
    if (std::ranges::count(renderers, type, &RendererClass::name) > 0) return ClassKind::Renderer;
    return std::ranges::count(others, type) > 0 || isPhysics(type) ? ClassKind::Other : ClassKind::Unknown;
}

std::string_view findClass(std::string_view written) {
    for (const std::string_view name : allClasses()) {
        if (name == written || withoutPrefix(name) == written) return name;
    }
    return {};
}

std::string suggestClass(std::string_view written) {
    std::vector<std::string_view> names = allClasses();
    std::ranges::transform(names, names.begin(), withoutPrefix);
    return didYouMean(withoutPrefix(written), names);
}

std::string_view rendererWithFieldsOf(const Json& script) {
    // A file that leaves out default values may have only these. A PageView has a size mode too, under another name.
    if (script.has("_sizeMode") && !script.has("_content")) return "cc.Sprite";
    for (const RendererClass& renderer : renderers) {
        const bool hasItsFields = std::ranges::any_of(script.members(), [&](const Json::Member& member) {
            return !member.key.empty() && std::ranges::count(renderer.fields, member.key) > 0;
        });
        // Only particles have theirs with no mark in front, and a script of another kind may have those too.
        if (!hasItsFields || (renderer.name == "cc.ParticleSystem" && !script.has("_custom"))) continue;
        return renderer.name == "cc.RenderComponent" && script.has("_spriteFrame") ? "cc.Sprite" : renderer.name;
    }
    return {};
}

}  // namespace quadshot::creator
