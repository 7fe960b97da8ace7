#include "core/import/creator2/project_writer.h"

#include "core/import/creator/json_project_writer.h"
#include "core/import/creator2/project.h"

namespace quadshot::creator2 {
namespace {

class Writer : public creator::JsonProjectWriter {
public:
    using JsonProjectWriter::JsonProjectWriter;

private:
    std::string cacheModeKey() const override { return "_N$cacheMode"; }
    int numberOf(BlendFactor factor) const override { return static_cast<int>(factor); }

    void writeOwn(std::span<const ui::Edit* const> edits) override {
        for (const ui::Edit* edit : edits) {
            const auto* layers = std::get_if<ui::AddLayers>(edit);
            if (layers == nullptr) throw InputError("Creator 2 saves no such setting");
            addLayersWithScript(*layers);
        }
    }

    void addLayersWithScript(const ui::AddLayers& edit) {
        constexpr std::string_view source =
#include "embedded/QuadshotLayers.js"
            ;
        Diagnostics discarded;
        addLayersScript(Project::around(scene(), store(), discarded)->folder / "assets/QuadshotLayers.js", source,
                        Json::Object{{"ver", "1.0.8"},
                                     {"uuid", ""},
                                     {"isPlugin", false},
                                     {"loadPluginInWeb", true},
                                     {"loadPluginInNative", true},
                                     {"loadPluginInEditor", false},
                                     {"subMetas", Json::Object{}}});
        addLayers(edit, false);
    }
};

}  // namespace

std::unique_ptr<ProjectWriter> makeProjectWriter(const Path& scene, AssetStore& store) {
    return std::make_unique<Writer>(scene, store);
}

}  // namespace quadshot::creator2
