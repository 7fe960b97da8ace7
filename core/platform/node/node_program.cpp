#include "core/platform/node_program.h"

#include <cstring>

#include "core/base/json.h"
#include "core/platform/node/host.h"

namespace quadshot {

std::optional<int> runNodeProgram(const NodeProgram& program) {
    Json files;
    for (const Source& file : program.files) files.set(file.file, file.bytes);
    const std::string text = toText(
        Json().set("files", std::move(files)).set("main", program.main).set("words", Json::arrayOf(program.arguments)));
    int status = 0;
    if (const int error = host::runNodeProgram(text.data(), text.size(), &status); error < 0)
        throw EnvironmentError(std::string("cannot run a program in the temporary folder: ") + std::strerror(-error));
    return status;
}

}  // namespace quadshot
