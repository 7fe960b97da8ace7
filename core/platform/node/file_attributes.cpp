#include "core/platform/file_attributes.h"

#include "core/platform/node/host.h"

namespace quadshot {

void copyOwner(const Path& from, const Path& to) {
    host::copyOwner(from.c_str(), to.c_str());
}

// Node has no call for these.
void copyExtendedAttributes(const Path& /*from*/, const Path& /*to*/) {}

std::error_code syncToDisk(const Path& path) {
    return {-host::syncToDisk(path.c_str()), std::generic_category()};
}

}  // namespace quadshot
