#include "core/platform/process.h"

#include <csignal>

namespace quadshot {

void ignoreWriteSignals() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

}  // namespace quadshot
