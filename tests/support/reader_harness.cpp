#include "tests/support/reader_harness.h"

#include <fmt/format.h>
#include <unistd.h>

#include "core/analysis/explanation.h"
#include "core/assets/image_asset.h"
#include "core/platform/output_file.h"
#include "core/record/recording_files.h"
#include "core/shader/compiled_program.h"
#include "tests/support/test_scene.h"

namespace quadshot::testing {

ReaderHarness::ReaderHarness(std::string_view reader)
    : folder_(std::filesystem::temp_directory_path() / fmt::format("quadshot-{}-{}", reader, getpid())) {
    // For each reader, this gives the file that it reads, and the node of a scene that uses it.
    const std::map<std::string_view, std::pair<const char*, const char*>> uses{
        {"scene", {"scene.json", ""}},
        {"creator", {"assets/input.fire", ""}},
        {"creator3", {"assets/input.scene", ""}},
        {"clip", {"assets/clips/properties.anim", ""}},
        {"clip3", {"assets/clips/properties.anim", ""}},
        {"csb", {"input.csb", ""}},
        {"csd", {"input.csd", ""}},
        {"state", {"state.json", ""}},
        {"dump", {"dump.json", ""}},
        {"language", {"de.json", ""}},
        {"config", {"quadshot.json", R"({"name": "a", "type": "Sprite", "image": "red.png"})"}},
        {"plist",
         {"input.plist",
          R"({"type": "Sprite", "frame": "a", "capInsets": [1, 1, 2, 2]}, {"type": "Sprite", "frame": "a"})"}},
        {"bmfont",
         {"input.fnt",
          R"({"type": "Label", "font": "input.fnt", "text": "ab a\nba", "maxLineWidth": 20}, {"type": "CreatorLabel", "font": "input.fnt", "text": "ab ba", "overflow": "shrink", "contentSize": [20, 20]})"}},
        {"image", {"input.image", R"({"type": "Sprite", "image": "input.image"})"}},
        {"json-sheet", {"input.json", R"({"type": "Sprite", "frame": "a", "flipX": true})"}},
        {"tmx", {"input.tmx", R"({"type": "TileMap", "file": "input.tmx"})"}},
        {"spine-json",
         {"input.json",
          R"({"type": "Skeleton", "file": "input.json", "atlas": "seed.atlas", "animation": "go", "timeScale": 9, "children": [{"bone": "root"}]})"}},
        {"spine-binary",
         {"input.skel",
          R"({"type": "Skeleton", "file": "input.skel", "atlas": "seed.atlas", "animation": "go", "timeScale": 9})"}},
        {"spine-atlas", {"input.atlas", R"({"type": "Skeleton", "file": "seed.json", "atlas": "input.atlas"})"}},
        {"dragonbones",
         {"input.dbbin",
          R"({"type": "Armature", "file": "input.dbbin", "atlas": "seed_tex.json", "armature": "torch", "animation": "go", "timeScale": 9})"}},
        {"dragonbones-atlas",
         {"input.json",
          R"({"type": "Armature", "file": "seed_ske.json", "atlas": "input.json", "armature": "torch"})"}},
        {"creator-tmx", {"input.tmx", R"({"type": "CreatorTileLayer", "file": "input.tmx"})"}},
        {"effect", {"input.effect", R"({"type": "Sprite", "image": "red.png", "effect": {"file": "input.effect"}})"}},
        {"effect3",
         {"input.effect",
          R"({"type": "Sprite", "image": "red.png", "effect": {"file": "input.effect", "creator": 3}})"}},
        {"material3", {"assets/materials/vectors.mtl", ""}},
        {"shader", {"input.frag", R"({"type": "Sprite", "image": "red.png", "shader": {"fragment": "input.frag"}})"}},
        {"obj", {"input.obj", R"({"type": "Sprite3D", "model": "input.obj", "position": [32, 32]})"}},
        {"mtl", {"input.mtl", R"({"type": "Sprite3D", "model": "input.obj", "position": [32, 32]})"}},
        {"particles", {"input.plist", R"({"type": "ParticleSystem", "file": "input.plist"})"}},
    };
    const auto [input, node] = uses.at(reader);
    std::filesystem::remove_all(folder_);
    const bool needsShop = reader == "state" || reader == "language" || reader == "dump";
    const bool isStudio = reader == "csb" || reader == "csd";
    const char* project = reader == "creator3"    ? "tests/references/creator3/rules"
                          : reader == "clip"      ? "tests/references/creator2/probes"
                          : reader == "clip3"     ? "tests/references/creator3-clips/probes"
                          : reader == "material3" ? "tests/references/creator3-effects/probes"
                          : isStudio              ? "tests/references/studio/made"
                          : needsShop             ? "tests/references/states/shop2"
                                                  : "tests/data/project";
    std::filesystem::copy(sourcePath(project), folder_, std::filesystem::copy_options::recursive);
    if (!needsShop) std::filesystem::copy(sourcePath("tests/conformance/assets"), folder_);
    // A model and its materials are read together, so each is there when the other is the input.
    std::filesystem::copy(sourcePath("tests/fuzz/inputs/obj/materials"), folder_ / "input.obj");
    std::filesystem::copy(sourcePath("tests/fuzz/inputs/mtl/textures"), folder_ / "input.mtl");
    // So are a skeleton and its atlas.
    std::filesystem::copy(sourcePath("tests/fuzz/inputs/spine-json/spine3"), folder_ / "seed.json");
    std::filesystem::copy(sourcePath("tests/fuzz/inputs/spine-atlas/two-pages"), folder_ / "seed.atlas");
    std::filesystem::copy(sourcePath("tests/fuzz/inputs/dragonbones/json"), folder_ / "seed_ske.json");
    std::filesystem::copy(sourcePath("tests/fuzz/inputs/dragonbones-atlas/plain"), folder_ / "seed_tex.json");
    input_ = folder_ / input;
    if (reader.starts_with("clip")) {
        scene_ = folder_ / (reader == "clip" ? "assets/anim-properties.fire" : "assets/clip-properties.scene");
        return;
    }
    if (reader == "material3") {
        scene_ = folder_ / "assets/effect-values.scene";
        return;
    }
    if (reader == "language") {
        scene_ = folder_ / "assets/row.prefab";
        writeFileAtomically(folder_ / "quadshot.json",
                            R"({"languages": {"de": "de.json"}, "scenes": [{"match": "**", "language": "de"}]})");
        return;
    }
    scene_ =
        reader == "creator" || reader == "creator3" || reader == "state" || isStudio ? input_ : folder_ / "scene.json";
    const bool isSheet = reader == "plist" || reader == "json-sheet";
    writeFileAtomically(scene_, fmt::format(R"({{"size": [64, 64], "atlases": [{}], "root": {{"children": [{}]}}}})",
                                            isSheet ? fmt::format("\"{}\"", input) : "", node));
}

ReaderHarness::~ReaderHarness() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

bool ReaderHarness::accepts(std::string_view bytes) const {
    writeFileAtomically(input_, bytes);
    try {
        Diagnostics diagnostics;
        if (input_.filename() == "dump.json") {
            const auto disk = std::make_shared<Disk>();
            record::Draft draft = record::makeRecording({readFile(input_), diagnostics}, folder_,
                                                        folder_ / "recordings", disk, diagnostics);
            draft.files[draft.file] = record::formatRecording(draft.state);
            Loader(folder_, record::withContents(disk, draft.files))
                .load(draft.file, {}, diagnostics)
                .director.advanceTo(0);
            return true;
        }
        if (input_.extension() == ".frag")
            compileProgram(ShaderDialect::Creator3, {"", "void main() {}"}, {input_.string(), std::string(bytes)});
        // A timeline is applied only in the frames that are asked for.
        Settings flags;
        if (scene_ == input_) flags.frames = {0, 1, 4};
        LoadedScene scene = Loader(folder_).load(scene_, flags, diagnostics);
        FrameCounter counter;
        for (const int number : {0, 1, 4}) counter.count(scene.director.advanceTo(number));
        describeDraws(scene, NodesNamed::First);
        DrawList optimized;
        batch(scene.director.plan(), *scene.description.engine, Batching::Optimized, optimized);
        if (input_.extension() == ".image") {
            const TextureForm form{.premultiplied = true, .upright = true, .pixelFormat = PixelFormat::Rgba4444};
            ImageAsset::fromBytes({input_.string(), std::string(bytes)}).bitmap(form)->image();
        }
        return true;
    } catch (const InputError&) {
        return false;
    }
}

}  // namespace quadshot::testing
