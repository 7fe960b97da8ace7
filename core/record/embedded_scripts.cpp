#include "core/record/embedded_scripts.h"

namespace quadshot {

std::vector<EmbeddedScript> embeddedScripts() {
    return {
#include "embedded/record_scripts"
    };
}

}  // namespace quadshot
