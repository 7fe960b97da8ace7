#include "core/compare/git.h"

#include <algorithm>
#include <cctype>
#include <charconv>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/platform/subprocess.h"

namespace quadshot {
namespace {

constexpr std::string_view branchPointMark = "...";

ProgramResult runGit(const Path& folder, std::vector<std::string> words, std::string_view input = {}) {
    words.insert(words.begin(), {"git", "--no-optional-locks", "-C", folder.string()});
    std::optional<ProgramResult> result = runProgram(words, input);
    if (!result)
        throw EnvironmentError("cannot run git, which reads the revision; install it, or compare with a second folder");
    return std::move(*result);
}

std::string outputOfGit(const Path& folder, const std::vector<std::string>& words, std::string_view input = {}) {
    ProgramResult result = runGit(folder, words, input);
    if (result.status == 0) return std::move(result.output);
    std::string said(trimmed(result.errors));
    std::ranges::replace_if(
        said, [](char c) { return c == '\n' || c == '\t'; }, ' ');
    throw InputError(fmt::format("git {} failed: {}", words[0], said));
}

/// Each record ends with `end`.
std::vector<std::string_view> recordsIn(std::string_view text, char end) {
    std::vector<std::string_view> records = split(text, end);
    records.pop_back();
    return records;
}

std::string withoutLineEnd(std::string text) {
    if (text.ends_with('\n')) text.pop_back();
    return text;
}

std::string oneToALine(std::span<const std::string> words) {
    return joined(words, "\n") + '\n';
}

/// From a line of cat-file, "OBJECT blob SIZE". Nothing for "OBJECT missing".
std::optional<std::size_t> sizeInHeader(std::string_view header) {
    const std::string_view last = header.substr(header.rfind(' ') + 1);
    std::size_t size = 0;
    return std::from_chars(last.data(), last.data() + last.size(), size).ec == std::errc{} ? std::optional(size)
                                                                                           : std::nullopt;
}

/// Git reads a line in double quotes as C would.
std::string quotedForGit(std::string_view path) {
    std::string quoted = "\"";
    for (const char c : path)
        quoted += c == '"' || c == '\\' || c == '\n' || c == '\r' ? fmt::format("\\{:03o}", static_cast<int>(c))
                                                                  : std::string(1, c);
    return quoted + '"';
}

bool isHexadecimal(std::string_view text) {
    return std::ranges::all_of(text, [](unsigned char c) { return std::isxdigit(c) != 0; });
}

}  // namespace

Repository Repository::around(const Path& folder) {
    return Repository(withoutLineEnd(outputOfGit(folder, {"rev-parse", "--show-toplevel"})));
}

std::optional<std::string> Repository::findCommit(const std::string& name) const {
    if (name.starts_with('-') || name.starts_with('^')) return std::nullopt;
    std::vector<std::string> words{"rev-parse", "--verify", "--quiet", name + "^{commit}"};
    if (name.ends_with(branchPointMark))
        words = {"merge-base", name.substr(0, name.size() - branchPointMark.size()), "HEAD"};
    ProgramResult result = runGit(top_, words);
    return result.status == 0 ? std::optional(withoutLineEnd(std::move(result.output))) : std::nullopt;
}

std::string Repository::explainMissing(const std::string& name) const {
    const bool isShallow = outputOfGit(top_, {"rev-parse", "--is-shallow-repository"}).starts_with("true");
    const std::string start = name.substr(0, std::min(name.find_first_of("~^@"), name.find("..")));
    const std::string missing = "no revision or folder " + inQuotes(name);
    if (name.find("..") != std::string::npos && !name.ends_with(branchPointMark))
        return missing + "; name one revision, as it is always compared with the files on the disk";
    if (!findCommit("HEAD")) return missing + "; the repository has no commit yet";
    if (start.empty() || findCommit(start))
        return missing + (isShallow ? "; this is a shallow clone, so run `git fetch --unshallow`"
                                    : "; the history does not go back so far");

    const std::string fetch = isShallow ? "git fetch --depth=1" : "git fetch";
    const std::string remotes = outputOfGit(top_, {"remote"});
    const std::string references = outputOfGit(top_, {"for-each-ref", "--format=%(refname:short)"});
    const std::string hint = didYouMean(start, recordsIn(references, '\n'));
    if (remotes.empty())
        return missing + (hint.empty() ? "; `git branch --all` lists the branches, and `git fetch` gets more" : hint);

    std::string remote(recordsIn(remotes, '\n')[0]);
    std::string branch = start;
    for (const std::string_view each : recordsIn(remotes, '\n')) {
        if (each == "origin" && branch == start) remote = each;
        if (!start.starts_with(std::string(each) + '/')) continue;
        remote = each;
        branch = start.substr(each.size() + 1);
    }
    // A clone of one branch keeps no other, unless it is told where.
    constexpr std::size_t fullHashDigits = 40;
    const bool isHash = start.size() >= fullHashDigits && isHexadecimal(start);
    const std::string wanted = isHash ? start : branch + ':' + (branch != start ? "refs/remotes/" + start : start);
    return fmt::format("{}; to get it, run `{} {} {}`{}", missing,
                       start == name ? fetch
                       : isShallow   ? "git fetch --unshallow"
                                     : "git fetch",
                       shellWord(remote), shellWord(wanted), hint);
}

std::vector<Repository::TreeEntry> Repository::listTree(const std::string& commit) const {
    const std::string output = outputOfGit(top_, {"ls-tree", "-r", "-z", commit});
    std::vector<TreeEntry> entries;
    // "MODE TYPE OBJECT\tPATH"
    for (const std::string_view record : recordsIn(output, '\0')) {
        const std::string_view head = record.substr(0, record.find('\t'));
        const auto kind = head.starts_with("120000")   ? TreeEntry::Kind::Link
                          : head.starts_with("160000") ? TreeEntry::Kind::Submodule
                                                       : TreeEntry::Kind::File;
        entries.push_back(
            {std::string(record.substr(head.size() + 1)), kind, std::string(head.substr(head.rfind(' ') + 1))});
    }
    return entries;
}

std::map<std::string, Repository::Standing> Repository::listWorkTree() const {
    const std::string output =
        outputOfGit(top_, {"ls-files", "-z", "-v", "--cached", "--others", "--exclude-standard"});
    std::map<std::string, Standing> files;
    // "TAG PATH". A repository inside this one has a slash after it.
    for (std::string_view record : recordsIn(output, '\0')) {
        if (record.ends_with('/')) record.remove_suffix(1);
        const char tag = record[0];
        files.emplace(record.substr(2), tag == 'H'                 ? Standing::Tracked
                                        : tag == '?'               ? Standing::Untracked
                                        : tag == 'S' || tag == 's' ? Standing::Sparse
                                                                   : Standing::Overlooked);
    }
    return files;
}

std::vector<std::string> Repository::listSuspects(const std::string& commit) const {
    // `git diff` would rewrite the index.
    const std::string output = outputOfGit(
        top_, {"diff-index", "--name-only", "-z", "--no-renames", "--ignore-submodules=dirty", commit, "--"});
    const std::vector<std::string_view> paths = recordsIn(output, '\0');
    return {paths.begin(), paths.end()};
}

std::vector<std::string> Repository::hashFiles(std::span<const std::string> paths) const {
    if (paths.empty()) return {};
    std::string input;
    for (const std::string& path : paths) input += quotedForGit(path) + '\n';
    const std::string output = runGit(top_, {"hash-object", "--stdin-paths"}, input).output;
    const std::vector<std::string_view> objects = recordsIn(output, '\n');
    return {objects.begin(), objects.end()};
}

std::map<std::string, std::size_t> Repository::sizesOf(std::span<const std::string> objects) const {
    if (objects.empty()) return {};
    const std::string output = outputOfGit(top_, {"cat-file", "--batch-check"}, oneToALine(objects));
    std::map<std::string, std::size_t> sizes;
    for (const std::string_view header : recordsIn(output, '\n')) {
        if (const auto size = sizeInHeader(header)) sizes.emplace(header.substr(0, header.find(' ')), *size);
    }
    return sizes;
}

std::map<std::string, std::string> Repository::readObjects(std::span<const std::string> objects) const {
    if (objects.empty()) return {};
    const std::string output = outputOfGit(top_, {"cat-file", "--batch"}, oneToALine(objects));
    std::map<std::string, std::string> contents;
    for (std::size_t at = 0, end = 0; (end = output.find('\n', at)) != std::string::npos;) {
        const std::string_view header = std::string_view(output).substr(at, end - at);
        const std::optional<std::size_t> size = sizeInHeader(header);
        if (size) contents.emplace(header.substr(0, header.find(' ')), output.substr(end + 1, *size));
        at = end + 1 + (size ? *size + 1 : 0);
    }
    return contents;
}

Path Repository::findLfsObject(std::string_view pointer) const {
    constexpr std::string_view key = "\noid sha256:";
    constexpr std::size_t digits = 64;
    const std::size_t at = pointer.find(key);
    const std::string_view hash = at != std::string_view::npos ? pointer.substr(at + key.size(), digits) : "";
    if (hash.size() != digits || !isHexadecimal(hash)) return {};
    const std::string storage = withoutLineEnd(runGit(top_, {"config", "--get", "lfs.storage"}).output);
    return top_ / withoutLineEnd(outputOfGit(top_, {"rev-parse", "--git-common-dir"})) /
           (storage.empty() ? "lfs" : storage) / "objects" / hash.substr(0, 2) / hash.substr(2, 2) / hash;
}

}  // namespace quadshot
