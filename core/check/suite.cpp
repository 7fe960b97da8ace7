#include "core/check/suite.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/failure.h"
#include "core/base/limits.h"
#include "core/base/stopwatch.h"
#include "core/base/text.h"

namespace quadshot {
namespace {

/// FNV-1a, which unlike std::hash is the same on every machine.
std::uint64_t stableHash(std::string_view text) {
    std::uint64_t hash = 0xCBF29CE484222325U;
    for (const char byte : text) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3U;
    return hash ^ (hash >> 32U);
}

class SuiteFinder {
public:
    SuiteFinder(const Settings& flags, Loader& loader) : flags_(flags), loader_(loader), files_(loader.files()) {}

    void add(const Path& path) {
        if (!files_.isFolder(path)) {
            files_.requireFile(path);
            addScene(path, false);
            return;
        }
        suite.folders.emplace_back(files_.realPath(path), loader_.configFor(path / Config::fileName, discarded_));
        search(path);
    }

    Suite suite;

private:
    void search(const Path& folder) {
        if (const std::vector<Path> inner = loader_.sceneFolders(folder); !inner.empty()) {
            for (const Path& each : inner) search(each);
            return;
        }
        std::error_code error;
        const std::vector<FileSystem::Entry> entries = files_.list(folder, error);
        if (error) throw InputError({folder.string()}, error.message());
        for (const auto& [path, isFolder, isLink] : entries) {
            const std::string name = path.filename().string();
            if (name.starts_with('.') || name == Config::fileName) continue;
            if (isFolder) {
                if (!isLink) search(path);
            } else if (loader_.findImporter(path) != nullptr) {
                addScene(path, true);
            }
        }
    }

    void addScene(const Path& file, bool wasSearchedFor) {
        if (!seen_.insert(files_.entryPath(file)).second) return;
        const Path shown = files_.fromWorkingFolder(files_.entryPath(file));
        Case found{.name = shown.string(), .file = shown, .key = shown.string(), .flags = flags_};
        try {
            found.config = loader_.configFor(file, discarded_);
            const Path relative = files_.entryPath(file).lexically_relative(found.config->base);
            const Importer* importer = loader_.findImporter(file);
            found.key = importer != nullptr && importer->isNative() ? Path(relative).replace_extension() : relative;
            if (found.config->excludes(files_.entryPath(file)) || (wasSearchedFor && !loader_.isScene(shown))) return;
            found.settings = loader_.settingsFor(shown, flags_, discarded_);
        } catch (const InputError& error) {
            found.error = error.diagnostic();
        }
        addAtEachSize(found);
    }

    void addAtEachSize(const Case& scene) {
        std::vector<Size> sizes = scene.settings.sizes.value_or(std::vector<Size>{});
        if (flags_.size) std::erase_if(sizes, [&](Size size) { return size != *flags_.size; });
        if (sizes.empty()) suite.cases.push_back(scene);
        for (auto size = sizes.begin(); size != sizes.end(); ++size) {
            if (std::find(sizes.begin(), size, *size) != size) continue;
            Case& sized = suite.cases.emplace_back(scene);
            const std::string suffix = fmt::format("@{}x{}", size->width, size->height);
            sized.name += suffix;
            sized.key += suffix;
            sized.flags.size = *size;
        }
    }

    const Settings& flags_;
    Loader& loader_;
    const FileSystem& files_;
    /// Each scene reports its own warnings when it is run.
    Diagnostics discarded_;
    std::set<Path> seen_;
};

/// The search reads only a scene's settings, and stops at their first error. Loading it finds the others too.
[[noreturn]] void throwKnownError(const Case& which, const Diagnostic& known, Loader& loader,
                                  Diagnostics& diagnostics) {
    try {
        if (known.location.position.line > 0) loader.load(which.file, which.flags, diagnostics);
    } catch (const InputError& all) {
        if (!all.further.empty()) throw;
    }
    throw InputError(known.location, known.message);
}

}  // namespace

bool Case::isIn(Shard shard) const {
    return static_cast<int>(stableHash(key) % static_cast<std::uint64_t>(shard.count)) == shard.index - 1;
}

Suite Suite::find(std::span<const Path> paths, const Settings& flags, Loader& loader) {
    SuiteFinder finder(flags, loader);
    for (const Path& path : paths) finder.add(path);
    std::ranges::sort(finder.suite.cases, {}, &Case::name);
    return std::move(finder.suite);
}

std::string Suite::id() const {
    std::uint64_t sum = 0;
    for (const Case& each : cases) sum += stableHash(each.key);
    return fmt::format("{:016x}", sum);
}

Shard parseShard(std::string_view text) {
    const std::vector<std::string_view> parts = split(text, '/');
    const Shard shard{parseInteger(parts[0]).value_or(0), parseInteger(parts.back()).value_or(0)};
    if (parts.size() != 2 || shard.index < 1 || shard.index > shard.count)
        throw InputError(inQuotes(text) + " is not a shard such as 2/3, which counts from 1");
    limits::shards.check(shard.count, {});
    return shard;
}

CaseResult runCase(const Case& which, Loader& loader, bool strict,
                   const std::function<void(LoadedScene&, CaseResult&)>& check) {
    CaseResult result{which.name, which.file.string()};
    Diagnostics diagnostics(strict);
    const Stopwatch watch;
    try {
        if (which.error) throwKnownError(which, *which.error, loader, diagnostics);
        LoadedScene scene = loader.load(which.file, which.flags, diagnostics);
        if (!diagnostics.hasErrors()) check(scene, result);
    } catch (const std::exception& error) {
        Failure failure = Failure::of(error);
        SourceLocation& location = failure.diagnostic.location;
        if (location.file.empty()) location = {result.file};
        result.add(failure.cause == Failure::Cause::Input ? Verdict::Errored : Verdict::Fault,
                   {failure.diagnostic.message, location});
        for (const Diagnostic& other : failure.further) result.add(Verdict::Errored, {other.message, other.location});
    }
    result.addWarnings(diagnostics.takeNew());
    result.seconds = watch.seconds();
    return result;
}

}  // namespace quadshot
