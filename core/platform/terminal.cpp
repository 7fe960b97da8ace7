#include "core/platform/terminal.h"

#include <unistd.h>

#include "core/platform/environment.h"

namespace quadshot {

bool isTerminal(std::FILE* stream) {
    return isatty(fileno(stream)) == 1 && environmentVariable("TERM") != "dumb";
}

bool takesColor(std::FILE* stream) {
    return isTerminal(stream) && environmentVariable("NO_COLOR").value_or("").empty();
}

}  // namespace quadshot
