#include "core/report/engine_frame.h"

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/image/decode.h"
#include "core/record/recording_files.h"
#include "core/record/self_check.h"
#include "core/ui/document.h"

namespace quadshot {
namespace {

bool isChangedBySettings(const LoadedScene& scene, const FileSystem& files) {
    const Director& director = scene.director;
    if (director.frame().number != 0 || director.batching != Batching::Engine || scene.settings.language ||
        !scene.settings.shown.empty() || !scene.changes.layeredPaths.empty())
        return true;
    // The scene's settings are merged with the flags, so only its file has what was recorded.
    Diagnostics reportedOnLoading;
    const Json own = parseJson(files.read(scene.document->file), reportedOnLoading);
    const auto differs = [&](std::string_view key, bool now) { return own[key].boolean(now) != now; };
    const TextureBinder& binder = director.stage().context.binder;
    return differs("dynamicAtlas", binder.usesDynamicAtlas()) ||
           differs("autoAtlas", scene.settings.autoAtlas.value_or(true)) ||
           Size{own["size"].at(0).integer(), own["size"].at(1).integer()} != scene.description.size;
}

std::optional<Image> readEnginePicture(const Path& file, const FileSystem& files) {
    if (file.empty()) return std::nullopt;
    try {
        return decodeImage(files.read(file));
    } catch (const InputError&) {
        // Pictures are large, so a team may well keep them out of its repository.
        return std::nullopt;
    }
}

}  // namespace

Json EngineFrame::toJson() const {
    return Json::Object{{"verdict", verdict}, {"matches", matches}};
}

std::optional<EngineFrame> engineFrameOf(const LoadedScene& scene, const Image& ours, const FileSystem& files) {
    if (!scene.document || !scene.document->recording || isChangedBySettings(scene, files) ||
        !record::isCurrentRecording(scene, files))
        return std::nullopt;
    const ui::Recording& recording = *scene.document->recording;
    EngineFrame frame{.picture = readEnginePicture(recording.picture, files)};

    const auto drawCalls = static_cast<std::size_t>(recording.drawCalls);
    frame.matches = drawCalls == scene.director.frame().list.draws.size();
    frame.verdict = fmt::format("Creator {} drew {}{}; ", shortened(recording.engine), counted(drawCalls, "draw call"),
                                frame.matches ? " too" : "");
    if (!frame.picture) {
        frame.verdict += "its picture cannot be read";
    } else if (const std::optional<PixelBox> box = record::findPictureDifference(*frame.picture, ours)) {
        frame.matches = false;
        frame.verdict += fmt::format("the picture differs in the {} × {} pixels from ({}, {})", box->width(),
                                     box->height(), box->x0, box->y0);
    } else {
        frame.verdict += "the picture matches";
    }
    return frame;
}

}  // namespace quadshot
