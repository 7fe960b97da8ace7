#include "tests/support/random_scene.h"

#include <cstdlib>
#include <random>

#include "core/base/json.h"
#include "core/base/text.h"

namespace quadshot::testing {
namespace {

/// Braced lists are used throughout, as their items, unlike a call's arguments, are evaluated in order.
class SceneGenerator {
public:
    explicit SceneGenerator(unsigned seed) : random_(seed) {}

    Json scene() {
        Json root = Json::Object{{"children", nodes(6 + below(14), 0)}};
        Json scene = Json::Object{{"size", Json::Array{96, 80}},
                                  {"atlases", Json::Array{"game.plist"}},
                                  {"clearColor", pick({"#203040", "#203040", "#00000000"})}};
        if (oneIn(10)) root = Json::Object{{"children", Json::Array{crowd(), root}}};
        if (oneIn(3)) scene.set("engine", "creator-2").set("dynamicAtlas", oneIn(2));
        if (oneIn(4)) {
            Json camera = Json::Object{{"type", "Camera"},
                                       {"depth", pick({-1, 1})},
                                       {"projection", "orthographic"},
                                       {"near", -100},
                                       {"far", 100},
                                       {"position", Json::Array{below(20), below(20)}}};
            if (oneIn(3)) camera.set("viewport", Json::Array{0.25, 0.25, 0.5, 0.5});
            if (oneIn(3)) camera.set("clear", Json::Object{{"color", "#402030"}, {"stencil", true}});
            if (oneIn(3)) camera.set("actions", Json::Array{action()});
            root = Json::Object{{"children", Json::Array{root, camera}}};
        }
        if (oneIn(8))
            scene.set("scenes", Json::Array{Json::Object{{"atFrame", 1 + below(6)},
                                                         {"root", Json::Object{{"children", nodes(4, 0)}}}}});
        if (oneIn(8)) scene.set("notification", node(1));
        if (oneIn(8)) scene.set("paused", Json::Array{Json(Json::Array{2, 5})});
        return scene.set("fps", 10).set("root", root);
    }

private:
    int below(int count) { return static_cast<int>(random_() % static_cast<unsigned>(count)); }
    bool oneIn(int count) { return below(count) == 0; }
    Json pick(const Json::Array& choices) { return choices[random_() % choices.size()]; }
    Json point(int from, int span) { return Json::Array{from + below(span * 4) / 4.0, from + below(span * 4) / 4.0}; }
    Json color() { return Json::Array{below(256), below(256), below(256), pick({255, 255, 128, 0})}; }
    Json box() { return Json::Array{below(30) - 20, below(30) - 20, below(70), below(70)}; }

    Json nodes(int count, int depth) {
        Json list = Json::Array{};
        for (int i = 0; i < count; ++i) list.push(node(depth));
        return list;
    }

    Json sprite() {
        Json made = Json::Object{{"type", "Sprite"}};
        if (oneIn(2)) {
            made.set("frame", pick({"coin.png", "gem.png", "star.png"}));
        } else {
            made.set("image", pick({"red.png", "green.png", "rgb.png", "glow.png"}));
        }
        if (oneIn(4))
            made.set("blend", pick({"additive", "multiply", "screen", "none", Json::Array{"DST_ALPHA", "SRC_COLOR"}}));
        if (oneIn(15))
            made.set("shader", Json::Object{{"vertex", "lean.vert"}})
                .set("uniforms", Json::Object{{"u_lean", point(-40, 80)}});
        if (oneIn(15)) made.set("shader", Json::Object{{"fragment", "grey.frag"}});
        return made;
    }

    /// Enough sprites for the short cuts that only large draws take.
    Json crowd() {
        return sprite()
            .set("repeat",
                 Json::Object{
                     {"count", 1100}, {"columns", 40}, {"step", Json::Array{2.3, 0}}, {"rowStep", Json::Array{0, 2.7}}})
            .set("scale", 0.2)
            .set("actions", Json::Array{action()});
    }

    Json shapes() {
        const Json rect = Json::Object{{"type", "rect"}, {"rect", box()}, {"fill", color()}};
        const Json line =
            Json::Object{{"type", "line"}, {"from", point(-30, 60)}, {"to", point(-30, 60)}, {"color", color()}};
        return Json::Object{{"type", "DrawNode"}, {"shapes", pick({Json::Array{rect}, Json::Array{rect, line}})}};
    }

    Json action() {
        const double duration = (1 + below(8)) / 10.0;
        const Json step =
            pick({Json::Object{{"type", "MoveBy"}, {"duration", duration}, {"position", point(-120, 240)}},
                  Json::Object{{"type", "RotateBy"}, {"duration", duration}, {"angle", below(360)}},
                  Json::Object{{"type", "ScaleTo"}, {"duration", duration}, {"scale", below(4) / 2.0}},
                  Json::Object{{"type", "TintTo"}, {"duration", duration}, {"color", color()}},
                  Json::Object{{"type", pick({"FadeOut", "FadeIn"})}, {"duration", duration}},
                  Json::Object{{"type", "Blink"}, {"duration", duration}, {"times", 2}},
                  Json::Object{{"type", pick({"Hide", "Show", "RemoveSelf"})}}});
        return Json::Object{
            {"type", "Sequence"},
            {"actions", Json::Array{Json::Object{{"type", "DelayTime"}, {"duration", below(5) / 10.0}}, step}}};
    }

    Json animation() {
        return Json::Object{
            {"type", "Animate"}, {"frames", Json::Array{"hero_0.png", "hero_1.png", "gem.png"}}, {"delay", 0.2}};
    }

    Json batchNode() {
        const Json child = Json::Object{{"type", "Sprite"}, {"frame", "gem.png"}, {"actions", Json::Array{action()}}};
        Json sprites = Json::Array{};
        for (int i = below(4); i > 0; --i)
            sprites.push(Json::Object{{"type", "Sprite"},
                                      {"frame", "coin.png"},
                                      {"position", point(-20, 40)},
                                      {"actions", pick({Json::Array{}, Json::Array{action()}, Json::Array{animation()},
                                                        Json::Array{action(), animation()}})},
                                      {"children", pick({Json::Array{}, Json::Array{child}})}});
        return Json::Object{{"type", "SpriteBatchNode"}, {"image", "game.png"}, {"children", sprites}};
    }

    Json ofSomeType(int depth) {
        switch (below(depth < 3 ? 22 : 16)) {
            case 0: return Json::Object{{"type", "LayerColor"}, {"color", color()}, {"contentSize", point(0, 60)}};
            case 1: return shapes();
            case 2:
                return Json::Object{{"type", "Label"},
                                    {"font", pick({"font.fnt", "font.fnt", "sans.ttf"})},
                                    {"text", pick({"Hi 42", "Hi 42", " "})},
                                    {"shadow", pick({{}, {}, Json::Object{}})}};
            case 3:
                return pick({Json::Object{{"type", "Sprite3D"},
                                          {"model", "cube.obj"},
                                          {"image", "cube.png"},
                                          {"rotation3D", Json::Array{20, 30, 0}}},
                             Json::Object{{"type", "ParticleSystem"}, {"file", "fountain.plist"}}});
            case 4: return batchNode();
            case 5: return sprite().set("actions", Json::Array{animation()});
            case 16:
            case 17:
                return Json::Object{{"type", "ClippingNode"},
                                    {"stencil", pick({shapes(), node(3)})},
                                    {"inverted", oneIn(3)},
                                    {"alphaThreshold", pick({1, 1, 0.5})},
                                    {"children", nodes(below(5), depth + 1)}};
            case 18:
                return Json::Object{
                    {"type", "ClippingRectangleNode"}, {"region", box()}, {"children", nodes(below(5), depth + 1)}};
            case 19:
                return Json::Object{{"type", "RenderTexture"},
                                    {"textureSize", Json::Array{40, 48}},
                                    {"clearColor", color()},
                                    {"content", nodes(below(4), depth + 1)}};
            case 20:
            case 21:
                return sprite()
                    .set("children", nodes(below(5), depth + 1))
                    .set("cascadeOpacity", oneIn(2))
                    .set("cascadeColor", oneIn(2))
                    .set("layeredBatching", oneIn(6));
            default: return sprite();
        }
    }

    Json node(int depth) {
        Json made = ofSomeType(depth);
        made.set("position", depth == 0 ? point(-20, 130) : point(-20, 50));
        if (oneIn(3)) made.set("scale", pick({0.25, 0.5, 0.5, -1, 2}));
        if (oneIn(4)) made.set("rotation", below(360));
        if (oneIn(5)) made.set("opacity", pick({0, 90, 200}));
        if (oneIn(8)) made.set("localZOrder", below(3) - 1);
        if (oneIn(12)) made.set("globalZOrder", below(3) - 1);
        if (oneIn(12)) made.set("cameraMask", 2 + below(2));
        if (oneIn(20)) made.set("positionZ", below(100) - 40);
        if (oneIn(20)) made.set("visible", false);
        if (oneIn(6)) made.set("actions", Json::Array{action()});
        return made;
    }

    std::mt19937 random_;
};

}  // namespace

unsigned seeds() {
    const char* asked = std::getenv("QUADSHOT_SEEDS");
    return static_cast<unsigned>(parseInteger(asked != nullptr ? asked : "").value_or(200));
}

std::string randomScene(unsigned seed) {
    return toText(SceneGenerator(seed).scene());
}

}  // namespace quadshot::testing
