#include "core/import/studio/named_files.h"

#include <optional>
#include <string>
#include <utility>

#include "core/base/text.h"
#include "core/import/studio/resources.h"
#include "core/import/studio/saved_file.h"

namespace quadshot::studio {
namespace {

class NameChecker {
public:
    NameChecker(const Path& file, const Path& root, AssetStore& store)
        : file_(file), resources_(root, store, toldOnLoad_) {}

    FileReferences check(const SavedFile& saved) && {
        for (const std::string& sheet : saved.sheets) resources_.addSheet(sheet);
        checkSubtree(*saved.root);
        for (const TimelineTrack& track : saved.timeline.tracks) {
            for (const Resource& each : track.pictures) checkPicture(each, saved.root->savedAt);
        }
        return std::move(found_);
    }

private:
    void checkSubtree(const SavedNode& node) {
        for (const Resource& each : node.pictures) checkPicture(each, node.savedAt);
        checkPicture(node.pressed, node.savedAt);
        add(node.text.font.path, resources_.font(node).problem, node.savedAt);
        const Resources::Found named = resources_.find(node.file, "file");
        add(node.file, named.problem, node.savedAt);
        if (named.file && node.kind == Class::ProjectNode) found_.targets.push_back(*named.file);
        for (const auto& child : node.children) checkSubtree(*child);
    }

    void checkPicture(const Resource& picture, TextPosition at) {
        add(picture.path, resources_.pictureOrFrame(picture).problem, at);
    }

    void add(const std::string& name, const std::optional<ui::Problem>& problem, TextPosition at) {
        // The editor's own art is often left out of a project.
        if (!problem || name.starts_with("Default/")) return;
        found_.add({"missing " + validUtf8(shortened(name)), problem->message, {file_.string(), at}, inQuotes(name)});
    }

    const Path& file_;
    Diagnostics toldOnLoad_;
    Resources resources_;
    FileReferences found_;
};

class StudioReferences : public ReferenceGraph {
public:
    StudioReferences(std::optional<Path> root, AssetStore& store) : root_(std::move(root)), store_(store) {}

    std::shared_ptr<const FileReferences> referencesOf(const Path& file) override {
        Diagnostics toldOnLoad;
        return store_.cached<FileReferences>(file, toldOnLoad, [&](Diagnostics& own) {
            try {
                store_.requireInsideRoot(file, {});
                const auto saved = store_.read(file, readSavedFile, own);
                return NameChecker(file, root_ ? *root_ : guessResourceRoot(file, *saved, store_), store_)
                    .check(*saved);
            } catch (const InputError&) {
                // Loading the screen tells why it cannot be read.
                return FileReferences{};
            }
        });
    }

private:
    std::optional<Path> root_;
    AssetStore& store_;
};

}  // namespace

std::unique_ptr<ReferenceGraph> makeReferenceGraph(const ImportRequest& request) {
    return std::make_unique<StudioReferences>(request.settings().resourceRoot, request.store);
}

}  // namespace quadshot::studio
