#include "core/platform/subprocess.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <utility>
#include <vector>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace quadshot {
namespace {

class Pipe {
public:
    enum End : std::size_t { Reading, Writing };

    Pipe() {
        if (pipe2(ends_.data(), O_CLOEXEC) != 0) ends_ = {-1, -1};
    }
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;
    ~Pipe() {
        close(Reading);
        close(Writing);
    }

    /// An end is -1 once it is closed, which poll() passes over.
    int operator[](End end) const { return ends_.at(end); }

    void close(End end) {
        if (ends_.at(end) >= 0) ::close(std::exchange(ends_.at(end), -1));
    }

    void readInto(std::string& bytes) {
        std::array<char, 1 << 16> block;  // NOLINT(cppcoreguidelines-pro-type-member-init): read() fills it
        const ssize_t count = read(ends_[Reading], block.data(), block.size());
        if (count > 0) bytes.append(block.data(), static_cast<std::size_t>(count));
        if (count == 0 || (count < 0 && errno != EINTR)) close(Reading);
    }

    void writeFrom(std::string_view& bytes) {
        const ssize_t count = bytes.empty() ? 0 : write(ends_[Writing], bytes.data(), bytes.size());
        if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
        if (bytes.empty() || (count < 0 && errno != EINTR && errno != EAGAIN)) close(Writing);
    }

private:
    std::array<int, 2> ends_{};
};

std::vector<char*> environmentWithout(std::span<const std::string_view> unset) {
    std::vector<char*> kept;
    for (char** each = environ; *each != nullptr; ++each) {
        const std::string_view entry = *each;
        if (std::ranges::count(unset, entry.substr(0, entry.find('='))) == 0) kept.push_back(*each);
    }
    kept.push_back(nullptr);
    return kept;
}

std::optional<pid_t> spawnWithPipes(std::span<const std::string> command, const std::vector<char*>& environment,
                                    const Pipe& in, const Pipe& out, const Pipe& errors) {
    std::vector<std::string> words(command.begin(), command.end());
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    pid_t process = 0;
    const bool hasStarted =
        posix_spawn_file_actions_adddup2(&actions, in[Pipe::Reading], STDIN_FILENO) == 0 &&
        posix_spawn_file_actions_adddup2(&actions, out[Pipe::Writing], STDOUT_FILENO) == 0 &&
        posix_spawn_file_actions_adddup2(&actions, errors[Pipe::Writing], STDERR_FILENO) == 0 &&
        posix_spawnp(&process, arguments[0], &actions, nullptr, arguments.data(), environment.data()) == 0;
    posix_spawn_file_actions_destroy(&actions);
    return hasStarted ? std::optional(process) : std::nullopt;
}

}  // namespace

std::optional<ProgramResult> runProgram(std::span<const std::string> command, std::string_view input,
                                        std::span<const std::string_view> unset) {
    Pipe in;
    Pipe out;
    Pipe errors;
    const std::optional<pid_t> process = spawnWithPipes(command, environmentWithout(unset), in, out, errors);
    if (!process) return std::nullopt;
    in.close(Pipe::Reading);
    out.close(Pipe::Writing);
    errors.close(Pipe::Writing);

    // All three pipes are served at once, as a program may fill its output before it has read all its input.
    fcntl(in[Pipe::Writing], F_SETFL, O_NONBLOCK);
    ProgramResult result;
    while (out[Pipe::Reading] >= 0 || errors[Pipe::Reading] >= 0) {
        std::array<pollfd, 3> ends{
            {{in[Pipe::Writing], POLLOUT, 0}, {out[Pipe::Reading], POLLIN, 0}, {errors[Pipe::Reading], POLLIN, 0}}};
        poll(ends.data(), ends.size(), -1);
        if (ends[0].revents != 0) in.writeFrom(input);
        if (ends[1].revents != 0) out.readInto(result.output);
        if (ends[2].revents != 0) errors.readInto(result.errors);
    }
    in.close(Pipe::Writing);

    int status = 0;
    waitpid(*process, &status, 0);
    result.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    return result;
}

}  // namespace quadshot
