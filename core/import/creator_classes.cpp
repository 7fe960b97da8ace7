#include "core/import/creator_classes.h"

#include <array>

#include "core/base/text.h"

namespace quadshot::creator {
namespace {

struct KnownClass {
    std::string_view name;
    /// Saved fields that no other class has, and a user's script is not likely to.
    std::array<std::string_view, 3> fields{};
};

/// In the order in which their fields are looked for.
constexpr auto renderers = std::to_array<KnownClass>({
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
    {"cc.ParticleSystem2D", {"_totalParticles"}},
    {"cc.Billboard"},
    {"cc.Line"},
    {"cc.SkinnedMeshBatchRenderer"},
    {"cc.SpriteRenderer"},
    {"cc.Terrain"},
    {"cc.UIMeshRenderer"},
    {"cc.UIRenderer"},
    {"cc.Renderable2D"},
    {"cc.ParticleSystem3D"},
    {"cc.SkinnedMeshRenderer"},
    {"cc.TiledLayer"},
    {"cc.RenderComponent", {"_materials", "_customMaterial"}},
});

/// Those that extend another come before it.
constexpr auto controls = std::to_array<KnownClass>({
    {"cc.Toggle", {"_N$isChecked", "_checkMark"}},
    {"cc.Button", {"_N$normalColor", "_normalColor"}},
    {"cc.PageView", {"autoPageTurningThreshold"}},
    {"cc.ScrollView", {"cancelInnerEvents", "bounceDuration"}},
    {"cc.Layout", {"_N$layoutType", "_layoutType"}},
    {"cc.Widget", {"_alignFlags"}},
    {"cc.ProgressBar", {"_N$barSprite", "_barSprite"}},
    {"cc.Slider", {"slideEvents"}},
    {"cc.EditBox", {"editingDidBegan"}},
    {"cc.ToggleContainer", {"_allowSwitchOff"}},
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
    "cc.PageViewIndicator",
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
    // Creator 3's own.
    "cc.BlitScreen",
    "cc.Bloom",
    "cc.ColorGrading",
    "cc.DOF",
    "cc.FSR",
    "cc.Fxaa",
    "cc.HBAO",
    "cc.LODGroup",
    "cc.LightProbeGroup",
    "cc.PostProcess",
    "cc.PrefabLink",
    "cc.ReflectionProbe",
    "cc.RenderRoot2D",
    "cc.ScrollBar",
    "cc.SkeletalAnimation",
    "cc.Sorting",
    "cc.Sorting2D",
    "cc.TAA",
    "cc.TiledUserNodeData",
    "cc.UICoordinateTracker",
    "cc.UIOpacity",
    "cc.UISkew",
    "cc.UIStaticBatch",
    "cc.UITransform",
    "cc.animation.AnimationController",
});

bool isPhysicsOrLight(std::string_view type) {
    return std::ranges::any_of(
        std::array{"Collider", "Joint", "RigidBody", "Constraint", "CharacterController", "Light"},
        [&](const char* word) { return type.find(word) != std::string_view::npos; });
}

std::string_view withoutPrefix(std::string_view name) {
    return name.substr(name.find('.') + 1);
}

std::vector<std::string_view> allClasses() {
    std::vector<std::string_view> names(others.begin(), others.end());
    for (const KnownClass& renderer : renderers) names.push_back(renderer.name);
    return names;
}

}  // namespace

ClassKind kindOfClass(std::string_view type) {
    if (!type.starts_with("cc.") && !type.starts_with("sp.") && !type.starts_with("dragonBones."))
        return ClassKind::Script;
    if (std::ranges::count(renderers, type, &KnownClass::name) > 0) return ClassKind::Renderer;
    return std::ranges::count(others, type) > 0 || isPhysicsOrLight(type) ? ClassKind::Other : ClassKind::Unknown;
}

bool isControl(std::string_view type) {
    return std::ranges::count(controls, type, &KnownClass::name) > 0;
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

std::string_view classWithFieldsOf(const Json& script) {
    // A file that leaves out default values may have only these. A PageView has a size mode too, under another name.
    if (script.has("_sizeMode") && !script.has("_content")) return "cc.Sprite";
    const auto hasFieldsOf = [&](const KnownClass& known) {
        return std::ranges::any_of(script.members(), [&](const Json::Member& member) {
            return !member.key.empty() && std::ranges::count(known.fields, member.key) > 0;
        });
    };
    for (const KnownClass& renderer : renderers) {
        // Only particles have theirs with no mark in front, and a script of another kind may have those too.
        if (!hasFieldsOf(renderer) || (renderer.name == "cc.ParticleSystem" && !script.has("_custom"))) continue;
        return renderer.name == "cc.RenderComponent" && script.has("_spriteFrame") ? "cc.Sprite" : renderer.name;
    }
    const auto control = std::ranges::find_if(controls, hasFieldsOf);
    return control != controls.end() ? control->name : "";
}

}  // namespace quadshot::creator
