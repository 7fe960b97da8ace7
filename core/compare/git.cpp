#include "core/compare/git.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdlib>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/platform/disk.h"
#include "core/platform/git_program.h"

namespace quadshot {
namespace {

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

std::string complaintIn(const ProgramResult& result) {
    std::string said(trimmed(result.errors));
    std::ranges::replace_if(
        said, [](char c) { return c == '\n' || c == '\t'; }, ' ');
    return said;
}

std::string oneToALine(std::span<const std::string> words) {
    return joined(words, "\n") + '\n';
}

/// Reads a line of cat-file, "OBJECT blob SIZE". Gives nothing for "OBJECT missing".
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

ProgramResult Repository::run(std::vector<std::string> words, std::string_view input) const {
    // One who names the work tree means it, as git could not find the repository without that.
    const bool isNamed = !isSubmodule_ && std::getenv("GIT_WORK_TREE") != nullptr;
    std::optional<ProgramResult> result = runGit(top_, std::move(words), input, isNamed);
    if (!result)
        throw EnvironmentError("cannot run git, which reads the revision; install it, or compare with a second folder");
    return std::move(*result);
}

std::string Repository::outputOf(const std::vector<std::string>& words, std::string_view input) const {
    ProgramResult result = run(words, input);
    if (result.status != 0) throw InputError(fmt::format("git {} failed: {}", words[0], complaintIn(result)));
    return std::move(result.output);
}

Repository Repository::around(const Path& folder) {
    // Git for Windows spells a whole path in another way than we do, so only the way up is taken from it.
    Path top = Disk().realPath(folder);
    const std::string output = Repository(top).outputOf({"rev-parse", "--show-toplevel", "--show-cdup"});
    const std::string_view up = recordsIn(output, '\n').back();
    if (!up.empty() && !up.starts_with("../")) return Repository(up);  // The folder is outside GIT_WORK_TREE.
    for (auto levels = std::ranges::count(up, '/'); levels > 0; --levels) top = top.parent_path();
    return Repository(top);
}

std::optional<std::string> Repository::answerTo(std::vector<std::string> words) const {
    ProgramResult result = run(std::move(words));
    return result.status == 0 ? std::optional(withoutLineEnd(std::move(result.output))) : std::nullopt;
}

std::optional<std::string> Repository::findCommit(const std::string& name) const {
    if (name.starts_with('-') || name.starts_with('^')) return std::nullopt;
    return answerTo({"rev-parse", "--verify", "--quiet", name + "^{commit}"});
}

std::optional<std::string> Repository::findBranchPoint(const std::string& commit) const {
    return answerTo({"merge-base", commit, "HEAD"});
}

bool Repository::isShallow() const {
    return outputOf({"rev-parse", "--is-shallow-repository"}).starts_with("true");
}

std::vector<Repository::Branch> Repository::listBranches() const {
    const std::string output =
        outputOf({"for-each-ref", "--format=%(HEAD)%09%(refname)%09%(symref:short)", "refs/heads", "refs/remotes"});
    std::vector<Branch> branches;
    for (const std::string_view record : recordsIn(output, '\n')) {
        const std::vector<std::string_view> fields = split(record, '\t');
        const bool isRemote = fields.at(1).starts_with("refs/remotes/");
        const std::string_view name = fields[1].substr(fields[1].find('/', std::size("refs")) + 1);
        branches.push_back({std::string(name), isRemote, fields[0] == "*", std::string(fields.at(2))});
    }
    return branches;
}

std::string Repository::setting(const std::string& key) const {
    return answerTo({"config", "--get", key}).value_or("");
}

std::string Repository::explainMissing(const std::string& name) const {
    const bool isCutShort = isShallow();
    const std::string start = name.substr(0, std::min(name.find_first_of("~^@"), name.find("..")));
    const std::string missing = "no revision or folder " + inQuotes(name);
    if (!findCommit("HEAD")) return missing + "; the repository has no commit yet";
    if (start.empty() || findCommit(start))
        return missing + (isCutShort ? "; this is a shallow clone, so run `git fetch --unshallow`"
                                     : "; the history does not go back so far");

    const std::string fetch = isCutShort ? "git fetch --depth=1" : "git fetch";
    const std::string remotes = outputOf({"remote"});
    const std::string references = outputOf({"for-each-ref", "--format=%(refname:short)"});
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
                       : isCutShort  ? "git fetch --unshallow"
                                     : "git fetch",
                       shellWord(remote), shellWord(wanted), hint);
}

std::vector<Repository::TreeEntry> Repository::listTree(const std::string& commit) const {
    const std::string output = outputOf({"ls-tree", "-r", "-z", commit});
    std::vector<TreeEntry> entries;
    // Each record is "MODE TYPE OBJECT\tPATH".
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
    const std::string output = outputOf({"ls-files", "-z", "-v", "--cached", "--others", "--exclude-standard"});
    std::map<std::string, Standing> files;
    // Each record is "TAG PATH". A repository inside this one has a slash after it.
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
    const std::string output =
        outputOf({"diff-index", "--name-only", "-z", "--no-renames", "--ignore-submodules=dirty", commit, "--"});
    const std::vector<std::string_view> paths = recordsIn(output, '\0');
    return {paths.begin(), paths.end()};
}

std::vector<std::string> Repository::hashFiles(std::span<const std::string> paths) const {
    if (paths.empty()) return {};
    std::string input;
    for (const std::string& path : paths) input += quotedForGit(path) + '\n';
    const std::string output = run({"hash-object", "--stdin-paths"}, input).output;
    const std::vector<std::string_view> objects = recordsIn(output, '\n');
    return {objects.begin(), objects.end()};
}

std::map<std::string, std::size_t> Repository::sizesOf(std::span<const std::string> objects) const {
    if (objects.empty()) return {};
    const std::string output = outputOf({"cat-file", "--batch-check"}, oneToALine(objects));
    std::map<std::string, std::size_t> sizes;
    for (const std::string_view header : recordsIn(output, '\n')) {
        if (const auto size = sizeInHeader(header)) sizes.emplace(header.substr(0, header.find(' ')), *size);
    }
    return sizes;
}

std::map<std::string, std::string> Repository::readObjects(std::span<const std::string> objects) const {
    if (objects.empty()) return {};
    const std::string output = outputOf({"cat-file", "--batch"}, oneToALine(objects));
    std::map<std::string, std::string> contents;
    for (std::size_t at = 0, end = 0; (end = output.find('\n', at)) != std::string::npos;) {
        const std::string_view header = std::string_view(output).substr(at, end - at);
        const std::optional<std::size_t> size = sizeInHeader(header);
        if (size) contents.emplace(header.substr(0, header.find(' ')), output.substr(end + 1, *size));
        at = end + 1 + (size ? *size + 1 : 0);
    }
    return contents;
}

std::set<std::string> Repository::findFiltered(std::span<const std::string> paths) const {
    if (paths.empty()) return {};
    std::string input;
    for (const std::string& path : paths) input += path + '\0';
    const std::string output = outputOf({"check-attr", "-z", "--stdin", "filter", "working-tree-encoding"}, input);
    // Each answer is a path, an attribute and its value.
    const std::vector<std::string_view> fields = recordsIn(output, '\0');
    std::set<std::string> filtered;
    for (std::size_t at = 0; at + 2 < fields.size(); at += 3) {
        const std::string_view value = fields[at + 2];
        if (value != "unspecified" && value != "unset" && value != "lfs") filtered.emplace(fields[at]);
    }
    return filtered;
}

std::string Repository::readFiltered(const std::string& object, const std::string& path) const {
    ProgramResult result = run({"cat-file", "--filters", "--path=" + path, object});
    // Git gives the stored bytes if a filter that is not required fails, and only says so.
    if (result.status != 0 || result.errors.find("external filter") != std::string::npos)
        throw EnvironmentError(fmt::format("git's filter failed on {}: {}", inQuotes(path), complaintIn(result)));
    return std::move(result.output);
}

Path Repository::findLfsObject(std::string_view pointer) const {
    constexpr std::string_view key = "\noid sha256:";
    constexpr std::size_t digits = 64;
    const std::size_t at = pointer.find(key);
    const std::string_view hash = at != std::string_view::npos ? pointer.substr(at + key.size(), digits) : "";
    if (hash.size() != digits || !isHexadecimal(hash)) return {};
    const std::string storage = setting("lfs.storage");
    // Git before 2.31 does not know the flag, and prints it on a line before the answer.
    const std::string common = outputOf({"rev-parse", "--path-format=relative", "--git-common-dir"});
    return top_ / recordsIn(common, '\n').back() / (storage.empty() ? "lfs" : storage) / "objects" / hash.substr(0, 2) /
           hash.substr(2, 2) / hash;
}

}  // namespace quadshot
