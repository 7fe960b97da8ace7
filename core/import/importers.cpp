#include <array>

#include "core/import/creator2/creator2_importer.h"
#include "core/import/json/json_importer.h"

namespace quadshot {

std::span<const Importer* const> importers() {
    static const std::array all{
        &creator2::importer(),
        &jsonImporter(),
    };
    return all;
}

}  // namespace quadshot
