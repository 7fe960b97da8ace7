#include "core/record/recording_files.h"

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/platform/folder_lock.h"
#include "core/platform/output_file.h"
#include "core/ui/graft.h"

namespace quadshot::record {
namespace {

std::string digestOf(std::string_view bytes) {
    return fmt::format("{:016x}", stableHash(bytes));
}

/// These change nothing that is drawn. A user may add them, and they are kept when the screen is recorded again.
bool isUsersKey(const Json::Member& member) {
    return member.key == "budget" || member.key == "golden" || member.key == "$schema";
}

/// It is the same after git has changed the line ends, or an editor the indentation.
std::string checksumOf(const Json& state) {
    Json::Object members = state.members();
    std::erase_if(members, [](const Json::Member& member) { return member.key == "recorded" || isUsersKey(member); });
    return digestOf(toLine(members) + toLine(state["recorded"]["route"]));
}

std::set<Path> sourcesOf(const LoadedScene& scene) {
    std::set<Path> sources;
    const ui::Document& document = *scene.document;
    for (const NodeId id : ui::subtreeOf(document, ui::Document::top)) {
        const ui::Node& node = document[id];
        if (node.origin.object.file) sources.insert(*node.origin.object.file);
        for (const ui::Component& component : node.components) {
            std::visit(
                [&]<typename T>(const T& own) {
                    if constexpr (std::is_base_of_v<ui::Skeletal, T>) {
                        if (own.data.asset) sources.insert({own.data.asset->file, own.data.asset->atlasFile});
                    } else if constexpr (std::is_same_v<T, ui::Label>) {
                        if (own.font.asset) sources.insert(own.font.asset->file);
                    } else if constexpr (std::is_same_v<T, ui::TiledMap>) {
                        if (own.map.asset) sources.insert(own.map.asset->file);
                    }
                    if constexpr (std::is_base_of_v<ui::Renderable, T>) {
                        if (own.material.asset) sources.insert(own.material.asset->fullName);
                        if (own.material.asset && own.material.asset->effect)
                            sources.insert(own.material.asset->effect->file);
                    }
                },
                component);
        }
    }
    for (const auto& [texture, source] : scene.description.imageSources) {
        if (!source.file.empty()) sources.insert({source.file, source.file.string() + ".meta"});
    }
    sources.erase(document.file);
    return sources;
}

/// It depends on what the files hold, and not on where they are or on their line ends.
std::string digestOfSources(const LoadedScene& scene, const FileSystem& files) {
    std::set<std::string> digests;
    std::string bytes;
    for (const Path& file : sourcesOf(scene)) {
        std::error_code absent;
        if (files.kindOf(file, absent) != FileSystem::Kind::regular ||
            !files.readInto(file.string(), bytes, static_cast<std::size_t>(limits::fileBytes.max)))
            continue;
        std::erase(bytes, '\r');
        digests.insert(digestOf(bytes));
    }
    return digestOf(joined(std::vector(digests.begin(), digests.end()), ""));
}

/// Gives null if the file is not there or is not JSON.
Json readEarlier(const Path& file, const FileSystem& files) {
    try {
        Diagnostics ofDuplicateKeys;
        return parseJson(files.read(file), ofDuplicateKeys);
    } catch (const InputError&) {
        return {};
    }
}

[[noreturn]] void refuseToReplace(const Path& file, std::string_view why) {
    throw InputError({file.string()},
                     fmt::format("{}, so it is not replaced; delete or rename it to record this screen again", why));
}

bool isAsWritten(const Path& image, const Json& earlier, const FileSystem& files) {
    std::error_code ignored;
    return files.kindOf(image, ignored) == FileSystem::Kind::regular && !files.isLink(image) &&
           earlier["recorded"]["files"][image.filename().string()].text() == digestOf(files.read(image).bytes);
}

void requireOurs(const Draft& draft, const Json& earlier, const FileSystem& files) {
    if (files.exists(draft.file) || files.isLink(draft.file)) {
        const std::string& checksum = earlier["recorded"]["checksum"].text();
        if (checksum.empty() || files.isLink(draft.file))
            refuseToReplace(draft.file, "`record` did not write this file");
        if (checksum != checksumOf(earlier))
            refuseToReplace(draft.file, "this recording has been edited since it was made");
    }
    for (const auto& [image, bytes] : draft.files) {
        const bool isFree = !files.exists(image) && !files.isLink(image);
        if (!isFree && !isAsWritten(image, earlier, files) && (files.isLink(image) || files.read(image).bytes != bytes))
            refuseToReplace(image, "`record` did not write this file, or it has been edited since");
    }
}

/// Gives the files that the earlier recording was written with, and that no state in its folder names any more.
std::vector<Path> findUnused(const Draft& draft, const Json& earlier, const FileSystem& files) {
    const Path folder = draft.file.parent_path();
    std::vector<Path> unused;
    for (const Json::Member& stored : earlier["recorded"]["files"].members()) {
        const std::string name = Path(stored.key).filename().string();
        const bool isOfOurKind = name.starts_with("image-") || name.starts_with("font-") ||
                                 name.starts_with(draft.file.stem().string() + ".engine");
        if (isOfOurKind && !draft.files.contains(folder / name) && isAsWritten(folder / name, earlier, files))
            unused.push_back(folder / name);
    }
    std::error_code unreadable;
    for (const FileSystem::Entry& other :
         unused.empty() ? std::vector<FileSystem::Entry>() : files.list(folder, unreadable)) {
        if (!other.isFile || other.path.extension() != ".json" || other.path.filename() == draft.file.filename())
            continue;
        const std::string text = files.read(other.path).bytes;
        std::erase_if(unused,
                      [&](const Path& file) { return text.find(file.filename().string()) != std::string::npos; });
    }
    return unused;
}

void appendSteps(const Json& steps, const std::string& indent, std::string& text);

void appendStep(const Json& step, const std::string& indent, std::string& text) {
    text += '{';
    for (const Json::Member& member : step.members()) {
        if (&member != &step.members().front()) text += ", ";
        text += toLine(member.key) + ": ";
        if (member.key == "each" || member.key == "steps") {
            appendSteps(member.value, indent, text);
        } else {
            text += toLine(member.value);
        }
    }
    text += '}';
}

void appendSteps(const Json& steps, const std::string& indent, std::string& text) {
    text += '[';
    for (const Json& step : steps.items()) {
        text += (&step == &steps.items().front() ? "\n  " : ",\n  ") + indent;
        appendStep(step, indent + "  ", text);
    }
    text += ']';
}

}  // namespace

std::shared_ptr<const EditedFiles> withContents(std::shared_ptr<const FileSystem> files,
                                                const std::map<Path, std::string>& contents) {
    FileSplices splices;
    for (const auto& [file, bytes] : contents)
        splices[files->realPath(file)] = {{0, files->exists(file) ? files->read(file).bytes.size() : 0, bytes}};
    return EditedFiles(std::move(files)).with(splices);
}

std::string formatRecording(const Json& state) {
    std::vector<std::string> members;
    for (const auto& [key, value, position] : state.members()) {
        std::string& text = members.emplace_back("  " + toLine(key) + ": ");
        if (key == "steps" || key == "packedPages") {
            appendSteps(value, "  ", text);
        } else if (key == "assets" || key == "atlasPages" || key == "recorded") {
            std::vector<std::string> lines;
            for (const Json::Member& inner : value.members())
                lines.push_back("\n    " + toLine(inner.key) + ": " + toLine(inner.value));
            text += '{' + joined(lines, ",") + '}';
        } else {
            text += toLine(value);
        }
    }
    return "{\n" + joined(members, ",\n") + "\n}\n";
}

Path freePictureFor(const Path& recording, const FileSystem& files) {
    const Json earlier = readEarlier(recording, files);
    for (int number = 1;; ++number) {
        Path picture =
            Path(recording).replace_extension(number > 1 ? fmt::format(".engine-{}.png", number) : ".engine.png");
        if ((!files.exists(picture) && !files.isLink(picture)) || isAsWritten(picture, earlier, files)) return picture;
    }
}

Saved saveRecording(Draft draft, const LoadedScene& drawn, const std::shared_ptr<const FileSystem>& files) {
    const Path folder = draft.file.parent_path();
    const FolderLock lock(folder);
    const Json earlier = readEarlier(draft.file, *files);
    requireOurs(draft, earlier, *files);

    Json images = Json::Object();
    for (const auto& [image, bytes] : draft.files) images.set(image.filename().string(), digestOf(bytes));
    Json recorded = draft.state["recorded"];
    recorded.set("files", images)
        .set("sources", digestOfSources(drawn, *withContents(files, draft.files)))
        .set("checksum", checksumOf(draft.state));
    draft.state.set("recorded", recorded);

    for (const Json::Member& member : earlier.members()) {
        if (isUsersKey(member)) draft.state.set(member.key, member.value);
    }
    const std::vector<Path> unused = findUnused(draft, earlier, *files);
    const bool isNew = earlier.isNull();
    const bool isSame = checksumOf(earlier) == checksumOf(draft.state) &&
                        toLine(earlier["recorded"]["files"]) == toLine(images) &&
                        earlier["recorded"]["drawCalls"].number() == recorded["drawCalls"].number();
    draft.files[draft.file] = formatRecording(draft.state);
    withContents(files, draft.files)->save();
    std::ranges::for_each(unused, removeOutput);
    return isNew ? Saved::New : isSame ? Saved::Unchanged : Saved::Changed;
}

bool isCurrentRecording(const LoadedScene& scene, const FileSystem& files) {
    if (!scene.document || !scene.document->recording) return false;
    const Json state = readEarlier(scene.document->file, files);
    return state["recorded"]["checksum"].text() == checksumOf(state) &&
           state["recorded"]["sources"].text() == digestOfSources(scene, files);
}

}  // namespace quadshot::record
