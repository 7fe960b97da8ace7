#include "core/platform/node_program.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/text.h"
#include "core/platform/environment.h"
#include "core/platform/output_file.h"

namespace quadshot {
namespace {

// A signal handler takes no argument of ours, so these two cannot be members.
std::atomic<pid_t> runningNode;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)
std::atomic<int> heldSignal;     // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

/// While this lives, an interruption goes to Node. It ends this process afterwards.
class HeldInterruptions {
public:
    HeldInterruptions() {
        struct sigaction action {};
        action.sa_flags = SA_RESTART;
        action.sa_handler = [](int signal) {
            heldSignal = signal;
            if (const pid_t node = runningNode; node > 0) kill(node, SIGTERM);
        };
        for (auto& [signal, before] : signals_) {
            sigaction(signal, nullptr, &before);
            if (before.sa_handler != SIG_IGN) sigaction(signal, &action, nullptr);
        }
    }
    HeldInterruptions(const HeldInterruptions&) = delete;
    HeldInterruptions& operator=(const HeldInterruptions&) = delete;
    ~HeldInterruptions() {
        for (const auto& [signal, before] : signals_) sigaction(signal, &before, nullptr);
        if (heldSignal != 0) std::raise(heldSignal);
    }

private:
    std::array<std::pair<int, struct sigaction>, 3> signals_{{{SIGINT, {}}, {SIGTERM, {}}, {SIGHUP, {}}}};
};

class PrivateFolder {
public:
    PrivateFolder() {
        const std::string chosen = environmentVariable("TMPDIR").value_or("");
        const Path parent = std::filesystem::absolute(chosen.empty() ? "/tmp" : chosen);
        std::string name = (parent / "quadshot-XXXXXX").string();
        if (mkdtemp(name.data()) == nullptr)
            throw EnvironmentError("cannot make a folder in " + inQuotes(parent.string()) + ": " +
                                   std::strerror(errno));
        path = name;
    }
    PrivateFolder(const PrivateFolder&) = delete;
    PrivateFolder& operator=(const PrivateFolder&) = delete;
    ~PrivateFolder() {
        // A process that has just been killed may still finish a write.
        constexpr int tries = 20;
        constexpr useconds_t pause = 50'000;
        std::error_code error;
        for (int tried = 0; tried < tries && (std::filesystem::remove_all(path, error), error); ++tried) usleep(pause);
    }

    Path path;
};

}  // namespace

std::optional<int> runNodeProgram(const NodeProgram& program) {
    const HeldInterruptions interruptions;
    const PrivateFolder folder;
    for (const Source& file : program.files) writeFileAtomically(folder.path / file.file, file.bytes);

    std::vector<std::string> words{"node", (folder.path / program.main).string()};
    words.insert(words.end(), program.arguments.begin(), program.arguments.end());
    words.insert(words.end(), {"--", std::filesystem::read_symlink("/proc/self/exe").string()});
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    pid_t node = 0;
    if (posix_spawnp(&node, arguments[0], nullptr, nullptr, arguments.data(), environ) != 0) return std::nullopt;

    runningNode = node;
    if (heldSignal != 0) kill(node, SIGTERM);
    int status = 0;
    waitpid(node, &status, 0);
    runningNode = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

}  // namespace quadshot
