#include "core/import/named_assets.h"

#include <fmt/core.h>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/scene/effect/effect_keys.h"
#include "core/ui/property_json.h"

namespace quadshot {
namespace {

void setBlendOfFirstPass(ui::EffectUse& use, Blend blend) {
    if (use.passes.empty()) use.passes.emplace_back();
    for (const auto& [key, number] : stateOf(blend)) use.passes[0].state[key] = number;
}

}  // namespace

void NamedAssets::useProject(const EditorImporter& editor, const Path& scene) {
    editor_ = &editor;
    scene_ = scene;
    project_.reset();
}

ProjectAssets* NamedAssets::project() {
    if (editor_ == nullptr) return nullptr;
    if (!project_)
        project_ = editor_->assetsAround({scene_, state_.flags, state_.config, state_.store, state_.diagnostics});
    return project_->get();
}

ProjectAssets& NamedAssets::needProject(const Value& value) {
    if (project() == nullptr) value.fail("only a state of a Creator project can name such an asset");
    return *project();
}

Path NamedAssets::fileNamed(const std::string& name) {
    Path written = state_.store.files().join(state_.file.parent_path(), name);
    const auto uuid = uuids_.find(name);
    if (uuid == uuids_.end() || project() == nullptr) return written;
    // A file that was copied with its .meta has another's uuid, and is the one that was meant if it is still there.
    if (state_.store.isInsideRoot(written) && state_.store.files().exists(written) &&
        project()->uuidOfFile(written) == uuid->second)
        return written;
    const std::optional<ProjectAssets::Place> place = project()->placeOf(uuid->second);
    return place ? place->file : written;
}

Path NamedAssets::locate(const std::string& name, const SourceLocation& namedAt) {
    const Path file = fileNamed(name);
    const bool hasMoved = file != state_.store.files().join(state_.file.parent_path(), name);
    return hasMoved ? state_.store.locate(file.parent_path(), file.filename().string(), namedAt)
                    : state_.store.locate(state_.file.parent_path(), name, namedAt);
}

std::string NamedAssets::uuidNamed(const Value& value, const std::string& name) {
    if (name.starts_with(BuiltinArt::prefix)) {
        if (!uuids_.contains(name)) value.fail(inQuotes(name) + R"( needs its uuid under "assets")");
        return uuids_.at(name);
    }
    const std::string& uuid = needProject(value).uuidOfFile(locate(name, value.location()));
    if (uuid.empty()) value.fail(inQuotes(name) + " has no .meta that can be read, so it is no asset of the project");
    return uuid;
}

ui::AssetRef<ui::FrameAsset> NamedAssets::frameNamed(const Value& value, const std::string& name) {
    const Path whole = fileNamed(name);
    // A file's own name may have a # in it.
    const bool isFile = state_.store.isInsideRoot(whole) && state_.store.files().exists(whole);
    const std::size_t mark = isFile ? std::string::npos : name.rfind('#');
    const Path file = locate(name.substr(0, mark), value.location());
    const std::string part = mark != std::string::npos ? name.substr(mark + 1) : "";
    // The file may be in another project than the scene is.
    ui::AssetRef<ui::FrameAsset> frame =
        uuids_.contains(name.substr(0, mark)) && project() != nullptr
            ? project()->frameInFile(file, part)
            : editor_->readFrame({file, state_.flags, state_.config, state_.store, state_.diagnostics}, part);
    if (!frame.asset) value.fail(frame.problem.value().message);
    return frame;
}

ui::AssetRef<ui::FrameAsset> NamedAssets::readFrame(const Value& value) {
    Fields fields(value);
    const Value file = fields.need("image");
    ui::SizedImage whole = needProject(value).wholeImage(locate(file.text(), file.location()));
    if (!whole.image.asset) file.fail(whole.image.problem.value().message);
    auto image = std::make_shared<ui::ImageAsset>(*whole.image.asset);
    fields.read("filter", image->filter, [](const Value& name) { return name.lookUp(filterNames); });
    fields.read("repeats", image->repeats, &Value::boolean);
    fields.read("premultiplied", image->premultiplied, &Value::boolean);

    ui::FrameAsset frame = *whole.wholeFrame().asset;
    frame.image = std::move(image);
    fields.read("rect", frame.layout, [](const Value& rect) { return FrameLayout::untrimmed(rect.rect()); });
    fields.read("rotated", frame.layout.rotated, &Value::boolean);
    fields.read("offset", frame.layout.offset, &Value::vec2);
    fields.read("sourceSize", frame.layout.sourceSize, &Value::extent);
    if (const auto insets = fields.find("insets")) {
        const std::vector<Value> sides = insets->tuple(4, 4, "[left, top, right, bottom]");
        frame.topLeftCaps = {sides[0].number(), sides[1].number()};
        frame.bottomRightCaps = {sides[2].number(), sides[3].number()};
    }
    frame.flipped = {fields.flag("flipX"), fields.flag("flipY")};
    fields.finish("a sprite frame");
    return {std::make_shared<ui::FrameAsset>(std::move(frame)),
            {},
            std::make_shared<ui::AssetName>(ui::AssetName{Path(file.text()).filename().string(), ""})};
}

void NamedAssets::readEffectChanges(Fields& fields, ui::EffectUse& use) {
    if (const auto technique = fields.find("technique"))
        use.technique = static_cast<std::size_t>(technique->integer(0));
    std::size_t index = 0;
    for (const Value& given : fields.list("passes")) {
        limits::effectPasses.check(index + 1, given.location());
        if (index == use.passes.size()) use.passes.emplace_back();
        ui::EffectUse::Pass& pass = use.passes[index++];
        Fields keys(given);
        if (const auto defines = keys.find("defines")) {
            for (const auto& [name, value] : readDefines(*defines)) pass.defines[name] = value;
        }
        keys.read("uniforms", pass.uniforms, readWholeUniforms);
        if (const auto images = keys.find("images")) {
            for (const auto& [name, image] : images->entries()) pass.images[name] = {readFrame(image).asset->image};
        }
        keys.finish("a pass of a material");
    }
}

ui::AssetRef<ui::MaterialAsset> NamedAssets::readMaterial(const Value& value) {
    Fields fields(value);
    ui::AssetRef<ui::MaterialAsset> material;
    if (const auto file = fields.find("file"))
        material = read(ui::AssetKind::Material, *file, file->text()).as<ui::MaterialAsset>();
    ui::MaterialAsset made = material.asset ? *material.asset : ui::MaterialAsset();
    if (made.name.empty()) made.name = made.fullName = "sprite";
    made.batchKey += toText(value.json());
    if (const auto copy = fields.find("copy")) {
        for (std::string* name : {&made.name, &made.fullName}) *name += fmt::format(" (copy {})", copy->integer());
    }
    fields.read("blend", made.blend, ui::readBlendText);
    fields.read("grey", made.grey, &Value::boolean);
    if (const auto values = fields.find("values"); values && made.effect) {
        if (made.effect->passes.empty()) made.effect->passes.emplace_back();
        for (const auto& [name, numbers] : values->entries())
            made.effect->passes[0].numbers[name] = numbers.listOf([](const Value& number) { return number.number(); });
    }
    if (made.effect && made.effect->dialect == ShaderDialect::Creator3 && fields.find("blend"))
        setBlendOfFirstPass(*made.effect, made.blend.value());
    ui::EffectUse unused;
    readEffectChanges(fields, made.effect ? *made.effect : unused);
    fields.finish("a material");
    material.name = std::make_shared<ui::AssetName>(ui::AssetName{made.name, ""});
    material.asset = std::make_shared<ui::MaterialAsset>(std::move(made));
    return material;
}

ui::AssetRef<void> NamedAssets::readArmature(const Value& value) {
    Fields fields(value);
    const Value data = fields.need("data");
    const Value atlas = fields.need("atlas");
    fields.finish("an armature");
    return needProject(value).assetWithUuid(ui::AssetKind::Armature,
                                            uuidNamed(data, data.text()) + '+' + uuidNamed(atlas, atlas.text()));
}

ui::AssetRef<void> NamedAssets::readNamed(ui::AssetKind kind, const Value& value, const std::string& name) {
    if (kind == ui::AssetKind::Armature) return readArmature(value);
    if (value.json().isObject()) {
        if (kind != ui::AssetKind::Frame && kind != ui::AssetKind::Material) value.failExpecting("the path of a file");
        ui::AssetRef<void> made =
            kind == ui::AssetKind::Frame ? readFrame(value).as<void>() : readMaterial(value).as<void>();
        // It has no uuid, so all that it says stands for one.
        made.name = std::make_shared<ui::AssetName>(ui::AssetName{made.name->shown, toText(value.json())});
        return made;
    }
    if (kind == ui::AssetKind::Frame && !name.starts_with(BuiltinArt::prefix))
        return frameNamed(value, name).as<void>();
    const std::string extension = lowerCase(Path(name).extension().string());
    if (kind == ui::AssetKind::Font && (extension == ".ttf" || extension == ".otf")) {
        // Such a font needs no settings, so it may lie outside the project.
        const Path file = locate(name, value.location());
        if (needProject(value).uuidOfFile(file).empty())
            return {std::make_shared<ui::FontAsset>(ui::FontAsset{.kind = ui::FontAsset::Kind::TrueType, .file = file}),
                    {},
                    std::make_shared<ui::AssetName>(ui::AssetName{file.filename().string(), name})};
    }
    return needProject(value).assetWithUuid(kind, uuidNamed(value, name));
}

ui::AssetRef<void> NamedAssets::read(ui::AssetKind kind, const Value& value, const std::string& name) {
    if (!value.json().isObject() && name.empty()) return {};
    const std::pair key(kind, value.json().isObject() ? toText(value.json()) : name);
    if (const auto known = known_.find(key); known != known_.end()) return known->second;
    ui::AssetRef<void> asset;
    try {
        if (name.starts_with(missingPrefix))
            value.fail("the game used an asset that the project lacks: " + inQuotes(name.substr(missingPrefix.size())));
        asset = readNamed(kind, value, name);
    } catch (const LimitError&) {
        throw;
    } catch (const InputError& error) {
        if (!isLenient_) throw;
        asset.problem = {kind == ui::AssetKind::Material ? Warning::MissingMaterial : Warning::Skipped, error.what()};
        asset.name = std::make_shared<ui::AssetName>(ui::AssetName{Path(name).filename().string(), key.second});
    }
    if (asset.problem && !asset.problem->at.file)
        asset.problem->at = {std::make_shared<std::string>(state_.file.string()), value.json().position};
    return known_[key] = std::move(asset);
}

}  // namespace quadshot
